"""Servers that the tests share, each under both commands."""

import shutil
from itertools import count

import psycopg
import pytest

from tests.chesssite.wire import PUBLIC_HOST
from tests.support import services
from tests.support.client import Client
from tests.support.server import COMMANDS, Server


@pytest.fixture(scope="package", params=COMMANDS)
def command(request):
    return request.param


@pytest.fixture(scope="session")
def new_server(tmp_path_factory):
    """Makes a Server, not yet started, on a copy of one migrated database."""
    original = Server(tmp_path_factory.mktemp("original"))
    assert original.manage("migrate").returncode == 0

    def make(*arguments, **environment):
        server = Server(tmp_path_factory.mktemp("site"), *arguments, **environment)
        shutil.copytree(original.data_dir, server.data_dir)
        return server

    return make


@pytest.fixture(scope="package")
def new_database():
    numbers = count()
    with services.postgresql() as url, psycopg.connect(url, autocommit=True) as postgresql:

        def make():
            name = f"site{next(numbers)}"
            postgresql.execute(f"CREATE DATABASE {name}")
            return f"{url.rpartition('/')[0]}/{name}"

        yield make


@pytest.fixture(scope="package")
def shared_servers(new_server, command):
    """Starts a server when it is first asked for."""
    started = {}

    def get(**environment):
        key = frozenset(environment.items())
        if key not in started:
            server = new_server(command, **environment)
            server.start()
            started[key] = server
        return started[key]

    yield get
    assert [server.stop() for server in started.values()] == [0] * len(started)
    for server in started.values():
        assert "Traceback" not in server.log, server.log


def _without_new_tracebacks(server):
    logged = len(server.log)
    yield server
    assert "Traceback" not in server.log[logged:], server.log[logged:]


@pytest.fixture
def server(shared_servers):
    yield from _without_new_tracebacks(shared_servers())


@pytest.fixture
def hasty(shared_servers):
    """With short timeouts, and with loopback neither a trusted proxy nor a trusted network."""
    yield from _without_new_tracebacks(
        shared_servers(
            DJANGO_SETTINGS_MODULE="tests.chesssite.hasty_settings",
            CHESSSITE_TRUSTED_PROXIES="192.0.2.0/24",
            CHESSSITE_TRUSTED_NETWORKS="198.51.100.0/24",
        )
    )


@pytest.fixture
def proxied(shared_servers):
    """A public https site, to which the test is the proxy."""
    yield from _without_new_tracebacks(
        shared_servers(
            CHESSSITE_URL=f"https://{PUBLIC_HOST}",
            CHESSSITE_TRUSTED_PROXIES="192.0.2.0/24, 127.0.0.1",
            CHESSSITE_TRUSTED_NETWORKS="198.51.100.0/24",
        )
    )


@pytest.fixture
async def connect():
    """Opens Clients, and cuts them off after the test."""
    clients = []

    async def open_client(server, **options):
        clients.append(client := await Client.connect(server.socket_url, **options))
        return client

    yield open_client
    for client in clients:
        if not client.socket.transport.is_closing():
            client.socket.transport.abort()


@pytest.fixture
def guest(connect):
    async def log_in(server):
        return await (await connect(server)).login(extended=True)

    return log_in
