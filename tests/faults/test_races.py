"""Requests that meet on different servers. The fixture fails a test that logs a deadlock."""

import asyncio
import json

import pytest

from tests.faults.visiting import spread
from tests.support.client import log_in, play, start_game

ROUNDS = 10


async def in_rounds(race):
    return await asyncio.gather(*(race(number) for number in range(ROUNDS)))


def stored_moves(cluster, game_id):
    rows = cluster.database.sql(
        "SELECT events FROM games_entry WHERE game_id = %s ORDER BY seq", game_id
    )
    return [event["uci"] for (events,) in rows for event in json.loads(events) if "uci" in event]


def live_games(cluster, clients):
    """The ids of the games that they are in, one for each seat."""
    rows = cluster.database.sql(
        "SELECT game_id FROM games_seat JOIN accounts_user u ON u.id = user_id"
        " WHERE live AND u.name = ANY(%s)",
        [client.name for client in clients],
    )
    return [game_id for (game_id,) in rows]


async def assert_no_outage_is_reported(clients):
    """Also waits until each one's requests have been handled."""
    for packets in await asyncio.gather(*(client.drain() for client in clients)):
        assert "database" not in str(packets)
        assert "went wrong" not in str(packets)


@pytest.fixture
async def guests(cluster):
    everyone = []

    async def arrive(count):
        clients = await spread(cluster, count)
        everyone.extend(clients)
        return clients

    yield arrive
    await asyncio.gather(*(client.close() for client in everyone))


async def test_a_move_against_a_flag_is_stored_just_if_it_is_acknowledged(cluster, guests):
    async def race(number):
        white, black = await guests(2)
        # With a tab on the other server too, both flag on a precise timer.
        tab = await log_in(cluster.servers[1], token=white.token)
        game = await start_game(white, black, maxSecondsPerMove=5)
        await asyncio.sleep(game["clocks"]["moveLimit"] / 1000 - 0.006 * number)
        result = await white.try_move("e2e4", ply=1, gameId=white.game_id)
        await black.send("ResignC2S")
        endings = [await client.until("GameEndedS2C") for client in (tab, black)]
        assert endings[0]["reason"] == endings[1]["reason"]
        assert stored_moves(cluster, white.game_id) == ([] if result["error"] else ["e2e4"])
        assert "database" not in (result["error"] or "")
        await tab.close()

    await in_rounds(race)

    white, black = await guests(2)
    game = await start_game(white, black, maxSecondsPerMove=5)
    await asyncio.sleep(game["clocks"]["moveLimit"] / 1000 - 1)
    assert (await white.try_move("e2e4"))["error"] is None


async def test_of_two_tabs_that_move_at_once_one_succeeds(cluster, guests):
    async def race(_number):
        white, black = await guests(2)
        await start_game(white, black)
        tab = await log_in(cluster.servers[1], token=white.token)
        tries = {"e2e4": white, "d2d4": tab}
        results = await asyncio.gather(*(who.try_move(uci, ply=1) for uci, who in tries.items()))
        [played] = [uci for uci, result in zip(tries, results, strict=True) if not result["error"]]
        assert (await black.until("MoveS2C"))["uci"] == played
        assert (await black.try_move("e7e5", ply=2))["error"] is None
        assert stored_moves(cluster, white.game_id) == [played, "e7e5"]
        await tab.close()

    await in_rounds(race)


async def test_of_ten_who_accept_one_seek_one_plays(cluster, guests):
    seeker, *takers = everyone = await guests(11)
    await seeker.send("SeekC2S", private=True)
    seek_id = (await seeker.until("SeekResultS2C"))["seekId"]
    await asyncio.gather(*(taker.send("AcceptSeekC2S", seekId=seek_id) for taker in takers))
    await assert_no_outage_is_reported(takers)
    assert live_games(cluster, everyone) == [seek_id, seek_id]


async def test_equal_seeks_posted_at_once_all_pair_up(cluster, guests):
    seekers = await guests(20)
    await asyncio.gather(*(seeker.send("SeekC2S", maxSecondsPerMove=600) for seeker in seekers))
    games = [(await seeker.until("GameS2C"))["id"] for seeker in seekers]
    assert sorted(games) == sorted(live_games(cluster, seekers))
    assert len(set(games)) == 10


async def test_of_two_invites_accepted_at_once_one_becomes_a_game(cluster, guests):
    async def race(_number):
        first, second, inviter = everyone = await guests(3)
        invites = {invitee: await inviter.invite(invitee) for invitee in (first, second)}
        for invitee, game_id in invites.items():
            await invitee.send("InviteResponseC2S", gameId=game_id, accept=True)
        await assert_no_outage_is_reported(invites)
        game_id = (await inviter.until("GameS2C"))["id"]
        assert live_games(cluster, everyone) == [game_id, game_id]

    await in_rounds(race)


@pytest.fixture
def slow_accepts(cluster):
    """Holds a transaction open just after it has taken the invite that it accepts."""
    cluster.database.sql(
        "CREATE FUNCTION dawdle() RETURNS trigger LANGUAGE plpgsql"
        " AS 'BEGIN PERFORM pg_sleep(0.4); RETURN NEW; END';"
        "CREATE TRIGGER dawdle AFTER UPDATE ON games_invite"
        " FOR EACH ROW WHEN (NEW.status = 'accepted') EXECUTE FUNCTION dawdle()"
    )
    yield
    cluster.database.sql("DROP FUNCTION dawdle CASCADE")


async def test_accepting_an_invite_as_all_are_withdrawn_is_no_deadlock(
    cluster, guests, slow_accepts
):
    inviter, *invitees = everyone = await guests(4)
    invites = {invitee: await inviter.invite(invitee) for invitee in invitees}
    # Withdrawing locks them in order of id, so accept the last.
    [(last,)] = cluster.database.sql(
        "SELECT max(id) FROM games_invite WHERE id = ANY(%s)", list(invites.values())
    )
    taker = next(invitee for invitee, game_id in invites.items() if game_id == last)
    tab = await log_in(cluster.servers[invitees.index(taker) % 2], token=inviter.token)
    await taker.send("InviteResponseC2S", gameId=last, accept=True)
    await asyncio.sleep(0.15)
    await tab.send("LeaveGameC2S")
    await assert_no_outage_is_reported([taker, tab])
    assert live_games(cluster, everyone) in ([], [last, last])
    assert not any("deadlock" in server.log for server in cluster.servers)
    await tab.close()


async def test_rematches_offered_at_once_make_one_game(cluster, guests):
    async def race(_number):
        white, black = pair = await guests(2)
        await start_game(white, black)
        await play(white, black, "e2e4", "e7e5")
        await white.send("ResignC2S")
        for player in pair:
            await player.until("GameEndedS2C")
        for player in pair:
            await player.send("RematchC2S", gameId=white.game_id)
        for player in pair:
            assert (await player.until("CreateGameResultS2C"))["error"] is None
        games = [(await player.until("GameS2C"))["id"] for player in pair]
        assert games == live_games(cluster, pair) == [games[0]] * 2

    await in_rounds(race)
