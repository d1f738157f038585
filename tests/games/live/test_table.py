import asyncio
import threading
from contextlib import suppress
from random import Random
from unittest import mock

import pytest
from django.db import OperationalError

from games.live import arbiter, journal, records, tables
from games.live.table import group
from games.models import Game
from games.rules.chess import actions
from games.rules.game import Adjudicate, Disconnect, Expire, Reconnect, Refusal
from tests.support.client import play

TERMS = [
    {},
    {"clock": {"initial": 120, "increment": 1}},
    {"clock": {"initial": 600, "increment": 0}, "variant": "CHESS960"},
    {"maxSecondsPerMove": 60, "initialFen": "4k3/1P4p1/8/8/8/8/1p4P1/4K3 b - - 80 60"},
]


def random_action(random, state):
    seat = random.randrange(2)
    if random.random() < 0.7 and state.takeback_offer is None:
        move = random.choice(list(state.position.board.legal_moves))
        return actions.Play(state.turn if random.random() < 0.9 else seat, move.uci(), think_ms=0)
    kinds = [actions.OfferDraw, actions.DeclineDraw, actions.Claim, Disconnect, Reconnect]
    kinds += [actions.OfferTakeback, actions.WithdrawTakeback]
    if state.takeback_offer is not None:
        return actions.AnswerTakeback(seat, accept=random.random() < 0.7)
    return random.choice([Expire(), *(kind(seat) for kind in kinds)])


@pytest.mark.parametrize("seed", range(8))
async def test_a_table_rebuilt_from_its_events_equals_the_live_one(site, seed):
    random = Random(seed)
    white, black = await site.game(**TERMS[seed % len(TERMS)])
    table = await site.table(white)
    await white.close()
    await black.close()
    await table.act(Reconnect(0))
    await table.act(Reconnect(1))
    for turn in range(120):
        action = random_action(random, table.record.state) if turn < 119 else actions.Resign(0)
        with suppress(Refusal):
            await table.act(action)
        if turn % 20 == 19:
            await site.pass_time(random.randrange(20))
        live = table.record
        rows = await site.database(journal.rows_after, white.game_id, -1)
        if turn % 5 == 0 or live.state.ending:
            rebuilt = await site.database(lambda: list(records.replay(white.game_id)))
            assert rebuilt[live.seq].record.state == live.state
        deadline = live.state.deadline
        assert rows[live.seq].deadline_ms == (deadline and deadline.at_ms)
        if live.state.ending:
            break
    assert live.seq > 10
    assert live.state.ending


async def test_a_move_that_cannot_be_stored_is_refused_and_leaves_no_trace(site):
    white, black = await site.game()
    with mock.patch.object(journal, "append", side_effect=OperationalError("disk full")):
        assert "database" in (await white.try_move("e2e4"))["error"]
        assert await black.drain() == []
    assert (await play(white, black, "d2d4"))["ply"] == 1


async def test_time_during_which_a_game_cannot_be_written_to_is_given_back(site):
    white, black = await site.game(clock={"initial": 60, "increment": 0})
    await play(white, black, "e2e4", "e7e5")
    with mock.patch.object(journal, "append", side_effect=OperationalError("disk full")):
        await site.pass_time(30)
        assert "database" in (await white.try_move("g1f3"))["error"]
        await site.pass_time(600)
    clocks = (await play(white, black, "g1f3"))["clocks"]
    assert 40_000 < clocks["white"] <= 50_100  # thirty seconds, and the bonus of twenty


async def test_a_move_whose_commit_was_not_confirmed_is_found_in_the_log(site):
    white, black = await site.game()
    append = journal.append

    def commit_then_fail(rows):
        append(rows)
        raise OperationalError("connection lost")

    with mock.patch.object(journal, "append", commit_then_fail):
        assert (await play(white, black, "e2e4"))["ply"] == 1


def behind_its_back(game_id, action):
    """What another worker does when its broadcast is lost."""
    record = records.load(game_id)
    step = record.decide(action, record.state.turn_began_ms)
    assert step.store()
    return step.row


async def test_a_table_that_is_behind_reads_on_before_refusing(site):
    white, black = await site.game()
    await site.database(behind_its_back, white.game_id, actions.Play(0, "e2e4"))
    assert (await black.try_move("e7e5", ply=2))["error"] is None
    assert [data["san"] for _type, data in await white.drain()] == ["e4", "e5"]


async def test_a_lost_race_is_judged_again(site):
    white, _black = await site.game()
    await site.database(behind_its_back, white.game_id, actions.Play(0, "d2d4"))
    assert "not your turn" in (await white.try_move("e2e4"))["error"]


async def test_a_gap_in_the_broadcasts_is_filled_in_order(site):
    white, _black = await site.game()
    await site.database(behind_its_back, white.game_id, actions.Play(0, "e2e4"))
    row = await site.database(behind_its_back, white.game_id, actions.Play(1, "e7e5"))
    site.worker.layer.publish(group(white.game_id), {"type": "game.row", "row": row})
    assert [(await white.expect("MoveS2C"))["san"] for _move in range(2)] == ["e4", "e5"]


async def test_the_sweep_finds_an_ending_that_was_never_broadcast(site):
    white, _black = await site.game()
    await site.database(behind_its_back, white.game_id, Adjudicate(1))
    assert (await white.expect("GameEndedS2C"))["reason"] == "adjudicated"


async def test_a_player_wrongly_reported_away_is_put_back(site):
    white, black = await site.game()
    await site.database(arbiter.act, white.game_id, Disconnect(0))
    await black.expect("AwayS2C")
    await black.expect("BackS2C")


async def test_a_game_that_nobody_holds_is_flagged_and_its_table_dropped(site, monkeypatch):
    monkeypatch.setattr(tables, "IDLE_S", -1)
    white, black = await site.game(clock={"initial": 15, "increment": 0})
    await play(white, black, "e2e4", "e7e5")
    await white.close()
    await black.close()
    await site.worker.tables.sweep()
    assert len(site.worker.tables) == 0

    observer = await site.extended(watchOnly=True)
    assert await observer.expect("GamesS2C")
    await site.pass_time(20)
    assert await observer.until("GamesS2C") == []
    assert await site.database(Game.objects.values_list("winner", "reason").get) == (1, "timeout")


async def test_a_move_does_not_wait_for_those_who_are_opening_its_game(site):
    white, black = await site.game()
    free = threading.Event()
    site.worker.read(free.wait)
    opening = asyncio.gather(*(site.table(white) for _n in range(3)))
    try:
        await asyncio.sleep(0)
        await play(white, black, "e2e4")
    finally:
        free.set()
    assert [table.record.state.ply for table in await opening] == [1, 1, 1]
    assert await black.drain() == []
