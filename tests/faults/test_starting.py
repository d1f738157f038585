"""Servers that start on a new database."""

import pytest

from tests.support import services
from tests.support.client import log_in
from tests.support.server import Server

SERVERS = ["serve", "runserver", "serve"]


async def test_servers_that_start_together_migrate_once(cluster):
    assert not cluster.database.sql(
        "SELECT app, name FROM django_migrations GROUP BY app, name HAVING count(*) > 1"
    )
    assert len({server.data_dir for server in cluster.servers}) == 3
    for server in cluster.servers:
        await log_in(server)


def test_one_with_another_secret_key_is_refused(cluster):
    stranger = cluster.servers[0].manage("serve", "127.0.0.1:0", CHESSSITE_SECRET_KEY="")
    assert stranger.returncode == 1
    assert "another secret key" in stranger.stderr


@pytest.fixture
def database_url():
    with services.postgresql() as url:
        yield url


async def test_without_redis_a_second_is_refused_but_not_after_a_crash(tmp_path, database_url):
    with Server(tmp_path, "serve", DATABASE_URL=database_url) as server:
        second = server.manage("serve", "127.0.0.1:0")
        assert second.returncode == 1
        assert "Another server is already running" in second.stderr
        server.kill()
        server.start()
        await log_in(server)
