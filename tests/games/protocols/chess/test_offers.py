import asyncio
from random import Random

import pytest

from games.live import invites
from games.sockets.asgi import PING_MS
from tests.support.client import play, start_game


async def finished(site, **terms):
    white, black = await site.game(**terms)
    await white.send("ResignC2S")
    for client in (white, black):
        await client.expect("GameEndedS2C")
    return white, black


async def rematch(client):
    await client.send("RematchC2S", gameId=client.game_id)
    return await client.until("CreateGameResultS2C")


async def test_a_rematch_has_the_same_terms_and_swapped_colours(site):
    white, black = await finished(site, variant="CHESS960", maxSecondsPerMove=30)
    fen = (await site.table(white)).record.state.terms.fen
    await rematch(white)
    assert (await black.expect("InviteS2C"))["rematchOf"] == white.game_id
    await rematch(black)
    game = await white.until("GameS2C")
    assert (game["whitePlayer"]["username"], game["maxSecondsPerMove"]) == (black.name, 30)
    assert game["initialFen"] == fen


async def test_two_rematch_offers_at_once_make_one_game(site):
    pair = await finished(site)
    first, second = await asyncio.gather(*map(rematch, pair))
    assert first["gameId"] == second["gameId"] == (await pair[0].until("GameS2C"))["id"]


async def test_a_declined_rematch_cannot_be_offered_again(site):
    white, black = await finished(site)
    await black.send("InviteResponseC2S", gameId=(await rematch(white))["gameId"], accept=False)
    await white.until("InviteClosedS2C")
    assert "declined" in (await rematch(white))["error"]
    assert (await rematch(black))["error"] is None


async def test_only_its_players_can_rematch_a_game_and_only_once_it_is_over(site):
    white, _black = await finished(site)
    stranger = await site.extended()
    stranger.game_id = white.game_id
    playing, _opponent = await site.game()
    for client in (stranger, playing):
        assert "finished game of yours" in (await rematch(client))["error"]


@pytest.mark.parametrize(
    ("declines", "limit"), [(True, invites.MAX_DECLINED), (False, invites.MAX_UNACCEPTED)]
)
async def test_invites_cannot_be_used_to_pester(site, declines, limit):
    pest, victim = await site.extended(), await site.extended()
    for _invite in range(limit):
        game_id = await pest.invite(victim)
        if declines:
            await victim.send("InviteResponseC2S", gameId=game_id, accept=False)
            await pest.until("InviteClosedS2C")
    await pest.send("CreateGameC2S", requestedOpponent=victim.name)
    assert "enough" in (await pest.until("CreateGameResultS2C"))["error"]


async def test_an_accepted_takeback_sends_everyone_the_state(site):
    white, black = await site.extended(), await site.classic()
    await start_game(white, black)
    await play(white, black, "e2e4", "e7e5", "d1h5")
    await white.send("OfferTakebackC2S")
    assert (await white.expect("TakebackOfferS2C"))["by"] == "WHITE"
    await black.send("AnswerTakebackC2S", accept=True)
    assert (await white.expect("GameS2C"))["moves"] == ["e2e4", "e7e5"]
    assert [kind for kind, _data in await black.drain()] == ["GameS2C", "MoveS2C", "BoardS2C"]
    assert (await play(white, black, "g1f3"))["ply"] == 3


async def test_accepting_and_withdrawing_at_once_leaves_both_sides_agreed(site):
    random, outcomes = Random(6), set()
    for _game in range(50):
        white, black = await site.game(clock={"initial": 60, "increment": 0})
        await play(white, black, "e2e4", "e7e5", "g1f3")
        await white.send("OfferTakebackC2S")
        await black.expect("TakebackOfferS2C")
        race = [white.send("WithdrawTakebackC2S"), black.send("AnswerTakebackC2S", accept=True)]
        random.shuffle(race)
        await asyncio.gather(*race)
        early = await white.drain() + await black.drain()
        states = [data for kind, data in early + await white.drain() if kind == "GameS2C"]
        seen = [(len(state["moves"]), state["clocks"]["running"]) for state in states]
        ply = (await site.table(white)).record.state.ply
        assert seen == ([(2, "WHITE")] * 2 if ply == 2 else [])
        outcomes.add(ply)
        await asyncio.gather(white.close(), black.close())
    assert outcomes == {2, 3}


async def test_reported_thinking_time_earns_a_refund(site):
    white, black = await site.game(clock={"initial": 600, "increment": 0})
    await play(white, black, "e2e4", "e7e5")
    await site.pass_time(1)
    await white.try_move("g1f3", thinkMs=100.4)
    assert (await white.expect("MoveS2C"))["clocks"]["white"] == 599_900


async def test_a_measured_ping_limits_the_refund(site):
    white, black = await site.game(clock={"initial": 600, "increment": 0})
    white.socket.scope[PING_MS] = 10
    await play(white, black, "e2e4", "e7e5", "g1f3", "b8c6")
    await site.pass_time(5)
    await white.try_move("f1b5", thinkMs=0)
    # The budget holds 7 x 150 ms, where it would have had 4,000.
    assert (await white.expect("MoveS2C"))["clocks"]["white"] < 596_200


async def test_a_rematch_can_be_offered_three_times(site):
    white, _black = await finished(site)
    errors = [(await rematch(white))["error"] for _offer in range(4)]
    assert errors == [None, None, None, "You have offered this rematch enough."]
