"""A PostgreSQL and a Redis of the test's own, on free loopback ports."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from tests.support.server import free_port


def _program(name):
    debians = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    if found := shutil.which(name) or (debians and debians[-1]):
        return Path(found).resolve()
    return pytest.skip(f"{name} is not installed")


@contextmanager
def postgresql():
    """Yields its DATABASE_URL."""
    programs, port = _program("initdb").parent, free_port()
    user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
    with tempfile.TemporaryDirectory(prefix="chesssite-postgresql-") as folder:
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [programs / program, "--pgdata", "data", *arguments]
            subprocess.run(command, cwd=folder, user=user, check=True, capture_output=True)

        run("initdb", "--username=chess", "--auth=trust", "--encoding=UTF8", "--no-sync")
        options = f"-h 127.0.0.1 -p {port} -k {folder}"
        run("pg_ctl", "start", "--wait", "--log=log", f"--options={options}")
        try:
            yield f"postgres://chess@127.0.0.1:{port}/postgres"
        finally:
            run("pg_ctl", "stop", "--mode=immediate")


@contextmanager
def redis():
    """Yields its REDIS_URL."""
    port = free_port()
    program = shutil.which("redis-server") or pytest.skip("redis-server is not installed")
    command = [program, "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        try:
            while process.poll() is None:
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.05)
            yield f"redis://127.0.0.1:{port}/0"
        finally:
            process.terminate()
