"""The servers under test, each in a process of its own on loopback."""

import os
import resource
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass

import psutil

from tests.support import services

RELAY = "relay"
COMMANDS = {
    RELAY: ["-m", "benchmarks.relay"],
    "serve": ["-m", "chesssite", "serve"],
    "runserver": ["-m", "chesssite", "runserver"],
}
PAIR = "two-workers"  # two of `serve` on PostgreSQL and Redis, with one player of each game
SITES = ["serve", "runserver", PAIR]


@dataclass
class Server:
    name: str
    ports: list[int]
    processes: list[psutil.Process]
    environment: dict[str, str]

    def cpu_s(self) -> float:
        """User and system time, of all threads. The database's and Redis's is not counted."""
        return sum(sum(process.cpu_times()[:2]) for process in self.processes)

    def memory_bytes(self) -> int:
        return sum(process.memory_info().rss for process in self.processes)


@contextmanager
def running(name: str) -> Iterator[Server]:
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    with ExitStack() as stack:
        # Not in the temporary folder, which may be in memory and make fsync free.
        data_dir = stack.enter_context(tempfile.TemporaryDirectory(prefix=".benchmark-", dir="."))
        environment = os.environ | {
            "CHESSSITE_DATA_DIR": data_dir,
            "CHESSSITE_TRUSTED_NETWORKS": "127.0.0.0/8",
            "CHESSSITE_URL": "",
            "DATABASE_URL": stack.enter_context(services.postgresql()) if name == PAIR else "",
            "REDIS_URL": stack.enter_context(services.redis()) if name == PAIR else "",
        }
        server = Server(name, [], [], environment)
        for command in [COMMANDS["serve"]] * 2 if name == PAIR else [COMMANDS[name]]:
            with socket.create_server(("127.0.0.1", 0)) as probe:
                port = probe.getsockname()[1]
            arguments = [sys.executable, *command, f"127.0.0.1:{port}"]
            process = subprocess.Popen(arguments, env=environment, stdout=subprocess.DEVNULL)
            stack.callback(process.wait)
            stack.callback(process.terminate)
            wait_for_answer(process, port)
            server.ports.append(port)
            server.processes.append(psutil.Process(process.pid))
        yield server


def wait_for_answer(process: subprocess.Popen[bytes], port: int) -> None:
    while process.poll() is None:
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)) as connection:
            connection.sendall(b"GET /healthz HTTP/1.0\r\n\r\n")
            connection.recv(1)
            return
        time.sleep(0.1)
    raise SystemExit("The server did not start.")
