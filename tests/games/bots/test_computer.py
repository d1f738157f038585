"""The computer at a table, with fake engines."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from games.bots.chess import levels, pace, player, programs
from tests.support.site import Site
from tests.support.waiting import eventually

ROOKS = "r3k3/p7/8/8/8/8/P7/R3K3 w - - 0 20"


async def challenge(human, **terms):
    terms = {"ownColor": "WHITE", "difficulty": "HARD"} | terms
    await human.send("CreateGameC2S", cpuOpponent=True, **terms)
    result = await human.until("CreateGameResultS2C")
    assert result["error"] is None, result["error"]
    human.game_id = result["gameId"]
    return await human.until("GameS2C")


async def reply_to(human, uci):
    assert (await human.try_move(uci))["error"] is None
    return await human.until("MoveS2C", lambda moved: moved["color"] == "BLACK", timeout=40)


@pytest.fixture
def site_with(transactional_db, monkeypatch):
    monkeypatch.setattr(player, "PAUSE_S", (0, 0))

    @asynccontextmanager
    async def start(*fakes):
        monkeypatch.setattr(programs, "available", lambda own: [fake.program for fake in fakes])
        async with Site() as site:
            yield site

    return start


@pytest.mark.parametrize("level", ["EASY", "MEDIUM", "HARD"])
@pytest.mark.parametrize(
    "terms", [{}, {"variant": "CHESS960"}, {"initialFen": ROOKS}], ids=["usual", "960", "fen"]
)
async def test_as_white_it_moves_first(site_with, fake, level, terms):
    async with site_with(fake("sound")) as site:
        human = await site.extended()
        await challenge(human, ownColor="BLACK", difficulty=level, **terms)
        moved = await human.until("MoveS2C")
        assert (moved["color"], moved["ply"]) == ("WHITE", 1)


async def test_it_thinks_once_however_often_it_is_prompted(site_with, fake):
    slow = fake("ponders")
    async with site_with(slow) as site:
        human = await site.extended()
        await challenge(human, ownColor="BLACK", initialFen=ROOKS)
        table = await site.table(human)
        for _ in range(20):
            table.tend()
        assert (await human.until("MoveS2C"))["uci"] == "a1b1"
        assert len(slow.heard("go")) == 1


async def test_it_pauses_before_an_easy_reply(site_with, monkeypatch):
    monkeypatch.setattr(player, "PAUSE_S", (0.3, 0.3))
    async with site_with() as site:
        human = await site.extended()
        await challenge(human, initialFen=ROOKS)
        began = asyncio.get_running_loop().time()
        await reply_to(human, "a2a3")
        assert asyncio.get_running_loop().time() - began > 0.25


@pytest.mark.parametrize("manner", ["dies", "says:bestmove a1a1", "says:bestmove (none)"])
async def test_it_plays_on_when_its_only_engine_is_faulty(site_with, fake, manner):
    async with site_with(fake(manner)) as site:
        human = await site.extended()
        await challenge(human, initialFen=ROOKS)
        assert (await reply_to(human, "a2a3"))["ply"] == 2


async def test_a_crowd_gets_its_moves_in_time_from_hung_engines(site_with, fake, monkeypatch):
    monkeypatch.setattr(pace, "MAX_PATIENCE_S", 1)
    async with site_with(fake("hangs")) as site:

        async def play():
            human = await site.extended()
            await challenge(human, clock={"initial": 15, "increment": 0})
            return [(await reply_to(human, uci))["ply"] for uci in ("g1f3", "b1c3")]

        assert await asyncio.gather(*(play() for _ in range(12))) == [[2, 4]] * 12


async def test_it_gives_a_move_back(site_with, fake):
    async with site_with(fake("sound")) as site:
        human = await site.extended()
        await challenge(human, initialFen=ROOKS)
        await reply_to(human, "a2a3")
        await human.send("OfferTakebackC2S")
        assert (await human.until("GameS2C"))["moves"] == []
        assert (await reply_to(human, "a2a4"))["ply"] == 2


async def test_a_takeback_while_it_thinks_drops_the_move_it_had_in_mind(site_with, monkeypatch):
    thinking, offered = asyncio.Event(), asyncio.Event()

    async def choose_slowly(*arguments):
        thinking.set()
        await offered.wait()
        return await levels.choose_move(*arguments)

    monkeypatch.setattr(player, "choose_move", choose_slowly)
    async with site_with() as site:
        human = await site.extended()
        await challenge(human, initialFen=ROOKS)
        await human.try_move("a2a3")
        await thinking.wait()
        await human.send("OfferTakebackC2S")
        await human.until("TakebackOfferS2C")
        offered.set()
        assert (await human.expect("GameS2C"))["moves"] == []


async def test_it_plays_no_move_in_a_game_that_ended_while_it_thought(site_with, fake, caplog):
    slow = fake("ponders")
    async with site_with(slow) as site:
        human = await site.extended()
        await challenge(human, initialFen=ROOKS)
        await human.try_move("a2a3")
        await eventually(lambda: slow.heard("go"))
        await human.send("ResignC2S")
        await human.until("GameEndedS2C")
        await challenge(human, initialFen=ROOKS)
        assert (await reply_to(human, "a2a4"))["gameId"] == human.game_id
    assert not caplog.records


@pytest.mark.parametrize(("humans_cp", "accepted"), [(500, True), (0, False), (-500, False)])
async def test_it_answers_a_draw_offer(site_with, fake, humans_cp, accepted):
    async with site_with(fake(f"says:info depth 1 score cp {humans_cp};bestmove a2a3")) as site:
        human = await site.extended()
        await challenge(human, initialFen=ROOKS)
        await human.send("OfferDrawC2S")
        if accepted:
            assert (await human.until("GameEndedS2C"))["reason"] == "agreement"
        else:
            assert (await human.until("DrawOfferS2C"))["by"] == "WHITE"
            assert (await human.expect("DrawOfferS2C"))["by"] is None
