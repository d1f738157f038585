"""The servers under test, each in a process of its own on loopback."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import psutil

RELAY = "relay"
COMMANDS = {
    RELAY: ["-m", "benchmarks.relay"],
    "serve": ["-m", "chesssite", "serve"],
    "runserver": ["-m", "chesssite", "runserver"],
}


@dataclass
class Server:
    name: str
    port: int
    process: psutil.Process

    def cpu_s(self) -> float:
        """User and system time, of all threads."""
        times = self.process.cpu_times()
        return times.user + times.system

    def memory_bytes(self) -> int:
        return self.process.memory_info().rss


@contextmanager
def running(name: str) -> Iterator[Server]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    # Not in the temporary folder, which may be in memory and make fsync free.
    with tempfile.TemporaryDirectory(prefix=".benchmark-", dir=".") as data_dir:
        environment = os.environ | {
            "CHESSSITE_DATA_DIR": data_dir,
            "CHESSSITE_TRUSTED_NETWORKS": "127.0.0.0/8",
            "CHESSSITE_URL": "",
            "DATABASE_URL": "",
            "REDIS_URL": "",
        }
        command = [sys.executable, *COMMANDS[name], f"127.0.0.1:{port}"]
        with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as process:
            try:
                _wait_for_answer(process, port)
                yield Server(name, port, psutil.Process(process.pid))
            finally:
                process.terminate()


def _wait_for_answer(process: subprocess.Popen[bytes], port: int) -> None:
    while process.poll() is None:
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)) as connection:
            connection.sendall(b"GET /healthz HTTP/1.0\r\n\r\n")
            connection.recv(1)
            return
        time.sleep(0.1)
    raise SystemExit("The server did not start.")
