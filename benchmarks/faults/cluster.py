"""One site: separate servers with separate data folders, on PostgreSQL and Redis of their own."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.support.server import Server
from tests.support.services import PostgreSQL, Redis


@dataclass
class Cluster:
    database: PostgreSQL
    redis: Redis
    servers: list[Server]

    def start_servers(self) -> None:
        """All at once."""
        for server in self.servers:
            server.launch()
        for server in self.servers:
            server.wait_until_healthy()

    def check_logs(self) -> None:
        for server in self.servers:
            for sign in ("Traceback", "deadlock"):
                assert sign not in server.log, server.log

    def outage_s(self) -> float:
        """All the time that has been left off the clocks."""
        [(downtime_ms,)] = self.database.sql("SELECT downtime_ms FROM games_siteclock")
        return float(downtime_ms / 1000)


@contextmanager
def running(folder: Path, *commands: str, **environment: str) -> Iterator[Cluster]:
    """A server for each command, such as "serve --workers 2"."""
    with PostgreSQL() as database, Redis() as redis, ExitStack() as stack:
        shared = {
            "DATABASE_URL": database.url,
            "REDIS_URL": redis.url,
            "CHESSSITE_SECRET_KEY": "$the-same-on-every-server",
            "CHESSSITE_URL": "",
            **environment,
        }
        servers = [
            Server(folder / f"server{number}", *command.split(), **shared)
            for number, command in enumerate(commands)
        ]
        for server in servers:
            stack.callback(server.kill)
        cluster = Cluster(database, redis, servers)
        cluster.start_servers()
        yield cluster
