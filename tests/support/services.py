"""A PostgreSQL and a Redis of the test's own, on free loopback ports."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Self

import psutil
import psycopg
import pytest

from tests.support.server import free_port


def _program(name: str) -> Path:
    debians = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    found = shutil.which(name) or (debians[-1] if debians else None)
    return Path(found).resolve() if found else pytest.skip(f"{name} is not installed")


class PostgreSQL:
    def __init__(self, *, durable: bool = True) -> None:
        self._programs, port = _program("initdb").parent, free_port()
        self._user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
        self._options = f"-h 127.0.0.1 -p {port} -k ''" + ("" if durable else " -F")
        self.url = f"postgres://chess@127.0.0.1:{port}/postgres"

    def __enter__(self) -> Self:
        self._folder = Path(tempfile.mkdtemp(prefix="chesssite-postgresql-"))
        if self._user:
            shutil.chown(self._folder, self._user)
        self._run("initdb", "--username=chess", "--auth=trust", "--encoding=UTF8", "--no-sync")
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        with suppress(subprocess.CalledProcessError):  # it is stopped already
            self.stop()
        shutil.rmtree(self._folder)

    def start(self) -> None:
        self._run("pg_ctl", "start", "--wait", "--log=log", f"--options={self._options}")

    def stop(self) -> None:
        """As a crash does, with no checkpoint."""
        self._run("pg_ctl", "stop", "--mode=immediate")

    @contextmanager
    def frozen(self) -> Iterator[None]:
        """Connections stay open, and nothing answers."""
        pid = int((self._folder / "data/postmaster.pid").read_text().split()[0])
        postmaster = psutil.Process(pid)
        postmaster.suspend()
        processes = [postmaster, *postmaster.children()]
        try:
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    process.suspend()
            yield
        finally:
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    process.resume()

    def sql(self, statement: str, *parameters: object) -> list[Any]:
        with psycopg.connect(self.url, autocommit=True) as connection:
            cursor = connection.execute(statement, parameters or None)
            return cursor.fetchall() if cursor.description else []

    def _run(self, program: str, *arguments: str) -> None:
        command = [str(self._programs / program), "--pgdata", "data", *arguments]
        subprocess.run(command, cwd=self._folder, user=self._user, check=True, capture_output=True)


class Redis:
    def __init__(self) -> None:
        self._program = shutil.which("redis-server") or pytest.skip("redis-server is not installed")
        self._port = free_port()
        self.url = f"redis://127.0.0.1:{self._port}/0"

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()

    def start(self) -> None:
        command = [self._program, "--bind", "127.0.0.1", "--port", str(self._port), "--save", ""]
        self._process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        while self._process.poll() is None:
            with suppress(OSError), socket.create_connection(("127.0.0.1", self._port)):
                return
            time.sleep(0.05)
        raise AssertionError("Redis did not start.")

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()


@contextmanager
def postgresql() -> Iterator[str]:
    """Yields its DATABASE_URL."""
    with PostgreSQL() as database:
        yield database.url


@contextmanager
def redis() -> Iterator[str]:
    """Yields its REDIS_URL."""
    with Redis() as broker:
        yield broker.url
