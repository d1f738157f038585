"""The same core on PostgreSQL, with the two players on different servers."""

import asyncio

import pytest

from tests.support import services
from tests.support.cast import FOOLS_MATE
from tests.support.client import PASSWORD, Client, fresh_name, play, start_game
from tests.support.server import Server


@pytest.fixture(scope="module")
def shared():
    with services.postgresql() as database_url, services.redis() as redis_url:
        yield {"DATABASE_URL": database_url, "REDIS_URL": redis_url, "CHESSSITE_SECRET_KEY": "$key"}


async def log_in(server):
    client = await Client.connect(server.socket_url)
    return await client.login(username=fresh_name(), password=PASSWORD, extended=True)


async def test_two_servers_are_one_site(tmp_path, shared):
    with (
        Server(tmp_path / "first", "runserver", **shared) as first,
        Server(tmp_path / "second", "serve", "--workers", "2", **shared) as second,
    ):
        white, black, spectator = await log_in(first), await log_in(second), await log_in(second)
        await white.until("UserListS2C", lambda users: len(users) == 3)
        await start_game(white, black, clock={"initial": 60, "increment": 0})
        await spectator.send("SpectateGameC2S", gameId=white.game_id)
        # Unlike a move, this is not in the database, so it can only have come through Redis.
        assert (await white.expect("UserJoinedS2C"))["username"] == spectator.name
        await play(white, black, *FOOLS_MATE)
        for client in (white, black, spectator):
            assert (await client.until("GameEndedS2C"))["winner"]["gamesWon"] == 1
        first.manage("kick", black.name)
        assert await black.closed() == (4001, "kicked")
        status, closed = await asyncio.gather(asyncio.to_thread(second.stop), spectator.closed())
        assert (status, closed) == (0, (1001, "server restarting"))


async def test_without_redis_a_second_server_is_refused_but_not_after_a_crash(tmp_path, shared):
    with Server(tmp_path, "serve", **shared | {"REDIS_URL": ""}) as server:
        second = server.manage("serve", "127.0.0.1:0")
        assert second.returncode == 1
        assert "Another server is already running" in second.stderr
        server.kill()
        server.start()
        await log_in(server)
