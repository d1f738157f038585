"""The real `runserver` or `serve` command, in a process of its own on loopback."""

import os
import signal
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, Self

import httpx

MANAGE = [sys.executable, str(Path(__file__).parents[2] / "manage.py")]
COMMANDS = ["runserver", "serve"]


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


class Server:
    """As a context manager it starts, stops, and fails if the log has a traceback.

    Loopback is exempt from per-address limits unless CHESSSITE_TRUSTED_NETWORKS is given.
    """

    process: subprocess.Popen[bytes]

    def __init__(
        self, folder: str | Path, command: str = "runserver", *arguments: str, **environment: str
    ) -> None:
        self.folder = Path(folder)
        self.data_dir = self.folder / "data"
        self.command = [command, *arguments]
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.socket_url = f"ws://127.0.0.1:{self.port}/ws/chess/"
        self.gammon_url = f"ws://127.0.0.1:{self.port}/"
        self.environment = {
            **os.environ,
            "DJANGO_SETTINGS_MODULE": "chesssite.settings",
            "DATABASE_URL": "",
            "CHESSSITE_DATA_DIR": str(self.data_dir),
            "CHESSSITE_TRUSTED_NETWORKS": "127.0.0.0/8",
            **environment,
        }

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, error_type: object, error: object, traceback: object) -> None:
        self.stop()
        if error_type is None:
            assert "Traceback" not in self.log, self.log

    @property
    def log(self) -> str:
        return (self.folder / "server.log").read_text()

    def start(self) -> None:
        self.launch()
        self.wait_until_healthy()

    def launch(self) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        with (self.folder / "server.log").open("a") as log:
            self.process = subprocess.Popen(
                [*MANAGE, *self.command, f"127.0.0.1:{self.port}"],
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    def wait_until_healthy(self) -> None:
        give_up_at = time.monotonic() + 60
        with httpx.Client(trust_env=False, verify=False) as http:
            while self.process.poll() is None and time.monotonic() < give_up_at:
                with suppress(httpx.TransportError):
                    if http.get(f"{self.url}/healthz").is_success:
                        return
                time.sleep(0.05)
        self.kill()
        raise AssertionError(f"The server did not start:\n{self.log}")

    def stop(self, how: signal.Signals = signal.SIGTERM) -> int:
        """Returns the exit status."""
        self.process.send_signal(how)
        try:
            return self.process.wait(20)
        except subprocess.TimeoutExpired:
            self.kill()
            raise

    def kill(self) -> None:
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def restart(self) -> None:
        self.stop()
        self.start()

    def manage(self, *arguments: str, **environment: str) -> subprocess.CompletedProcess[str]:
        """Run another command on this server's data."""
        return subprocess.run(
            [*MANAGE, *arguments],
            env=self.environment | environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=60,
        )

    def succeed(self, *arguments: object, **environment: str) -> str:
        """The output of a command that must not fail or complain."""
        done = self.manage(*map(str, arguments), **environment)
        assert (done.returncode, done.stderr) == (0, ""), done.stderr
        return done.stdout

    def shell(self, code: str) -> str:
        """Run Python with the models imported, and return what it prints."""
        return self.succeed("shell", "--verbosity", "0", "--command", code)

    def create_admin(self, name: str, password: str) -> None:
        arguments = ("--noinput", "--username", name, "--email", "")
        self.succeed("createsuperuser", *arguments, DJANGO_SUPERUSER_PASSWORD=password)

    def sql(self, statement: str, *parameters: object) -> list[Any]:
        """On the default SQLite database."""
        with closing(sqlite3.connect(self.data_dir / "chesssite.sqlite3")) as database, database:
            return database.execute(statement, parameters).fetchall()
