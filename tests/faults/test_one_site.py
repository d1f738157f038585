"""Two people on different processes, whether of one command or of two."""

import asyncio

import pytest

from tests.accounts.visiting import visiting
from tests.faults.visiting import on_each_worker
from tests.games.admin.forms import ANNOUNCEMENTS, USERS, action
from tests.support.cast import FOOLS_MATE
from tests.support.client import PASSWORD, Client, fresh_name, log_in, play, start_game
from tests.support.gammon_client import GammonClient
from tests.support.waiting import eventually

SERVERS = ["runserver", "serve --workers 2"]


@pytest.fixture(params=["servers", "workers"])
async def pair(request, cluster):
    sql = cluster.database.sql
    await eventually(lambda: len(sql("SELECT 1 FROM games_heartbeat")) == 3, "all are running")
    await eventually(lambda: not sql("SELECT 1 FROM games_presence"), "the last pair has left")
    if request.param == "servers":
        pair = [await log_in(server) for server in cluster.servers]
    else:
        pair = await on_each_worker(cluster.servers[1])
    assert len(sql("SELECT DISTINCT worker_id FROM games_presence")) == 2
    yield pair
    for client in pair:
        await client.close()


async def test_lists_and_counts_follow_who_comes_and_goes(pair):
    first, second = pair
    users = await first.until("UserListS2C", lambda users: len(users) == 2)
    assert {user["username"] for user in users} == {first.name, second.name}
    await first.until("CountsS2C", lambda counts: counts["online"] == 2)
    await second.close()
    await first.until("UserListS2C", lambda users: len(users) == 1)
    await first.until("CountsS2C", lambda counts: counts["online"] == 1)


async def test_an_invite_becomes_a_game_with_chat_and_a_spectator(cluster, pair):
    white, black = pair
    spectator = await log_in(cluster.servers[0])
    await start_game(white, black, clock={"initial": 60, "increment": 0})
    await spectator.until("GamesS2C", lambda games: white.game_id in [g["id"] for g in games])
    await spectator.send("SpectateGameC2S", gameId=white.game_id)
    for player in pair:
        assert (await player.expect("UserJoinedS2C"))["username"] == spectator.name
    await white.send("ChatC2S", text="good luck")
    assert (await black.expect("ChatS2C"))["text"] == "good luck"
    await play(white, black, *FOOLS_MATE)
    for client in (white, black, spectator):
        assert (await client.until("GameEndedS2C"))["winner"]["gamesWon"] == 1
    await spectator.close()


async def test_a_seek_is_listed_and_taken(pair):
    seeker, taker = pair
    await seeker.send("SeekC2S")
    [seek] = await taker.until("SeeksS2C", bool)
    await taker.send("AcceptSeekC2S", seekId=seek["seekId"])
    for player in pair:
        assert (await player.until("GameS2C"))["id"] == seek["seekId"]


async def test_a_kick_reaches_any_process(cluster, pair):
    kicks = [asyncio.to_thread(cluster.servers[0].manage, "kick", each.name) for each in pair]
    await asyncio.gather(*kicks)
    for client in pair:
        assert await client.closed() == (4001, "kicked")


async def test_what_the_admin_does_reaches_both_sockets_of_any_process(cluster):
    await asyncio.to_thread(cluster.servers[0].create_admin, "boss", PASSWORD)
    async with visiting(cluster.servers[0]) as site:
        admin = await site.browser().sign_in("boss")
        chess = await log_in(cluster.servers[1])
        gammon = await (await GammonClient.connect(cluster.servers[1].gammon_url)).hello()
        users = cluster.database.sql("SELECT id, name FROM accounts_user")
        both = [pk for pk, name in users if name in (chess.name, gammon.name)]
        for path, fields, kind in [
            (f"{ANNOUNCEMENTS}add/", {"text": "Tea", "hours": 1}, "announcement"),
            (USERS, action("warn", *both, reason="Be kind"), "warning"),
        ]:
            await admin.accepted(path, **fields)
            assert (await chess.until("NoticeS2C"))["kind"] == kind
            assert (await gammon.until("error"))["kind"] == kind
        await admin.accepted(USERS, **action("ban", *both))
        assert await chess.closed() == await gammon.closed() == (4001, "kicked")


async def test_wrong_passwords_draw_on_one_budget(cluster):
    async def error(server, password):
        client = await Client.connect(server.socket_url)
        result = await client.try_login(username=name, password=password)
        await client.close()
        return result["error"]

    name = fresh_name()
    assert await error(cluster.servers[0], PASSWORD) is None
    for server in cluster.servers * 5:
        assert "not its password" in await error(server, "a guess")
    for server in cluster.servers:
        assert "Too many attempts" in await error(server, PASSWORD)
