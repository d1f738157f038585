import asyncio
import os

import chess
import psutil
import pytest

from games.bots import pool
from games.bots.chess import uci
from games.bots.engine import Program
from tests.support.waiting import eventually

FIRST = chess.Move.from_uci("a2a3")


def ask(engines, board=None, *, think_s=0.01, patience_s=60):
    return engines.ask(
        uci.Search(board or chess.Board(), 1), think_s=think_s, patience_s=patience_s
    )


@pytest.mark.parametrize(
    ("manner", "complaint"),
    [
        ("dies", "died"),
        ("not-uci", "did not start as a UCI engine"),
        ("floods", "wrote too much"),
        ("says:bestmove e2e5", "illegal"),
        ("says:bestmove banana", "banana"),
        ("says:bestmove (none)", "gave no legal move"),
        ("says:bestmove 0000", "gave no legal move"),
        ("says:bestmove", "gave no legal move"),
    ],
)
async def test_a_faulty_engine_is_ended_and_passed_over(fake, new_pool, caplog, manner, complaint):
    faulty = fake(manner)
    engines = new_pool(faulty, fake("sound"))
    assert [(await ask(engines)).move for _ in range(2)] == [FIRST, FIRST]
    assert len(faulty.pids) == 1
    assert not faulty.running
    (record,) = caplog.records
    assert complaint in record.message.removeprefix(manner)


@pytest.mark.parametrize(("manner", "limit"), [("hangs", "OVERRUN_S"), ("mute", "START_TIMEOUT_S")])
async def test_a_hung_engine_is_ended_and_passed_over(fake, new_pool, monkeypatch, manner, limit):
    hung = fake(manner)
    monkeypatch.setattr(pool, limit, 1)
    asking = asyncio.create_task(ask(new_pool(hung, fake("sound"))))
    await eventually(lambda: hung.heard("go" if manner == "hangs" else "started") or asking.done())
    monkeypatch.setattr(pool, limit, 30)
    assert (await asking).move == FIRST
    assert not hung.running


async def test_a_program_that_has_gone_is_passed_over(fake, new_pool, tmp_path):
    engines = new_pool(Program("gone", (str(tmp_path / "gone"),)), fake("sound"))
    assert (await ask(engines)).move == FIRST


async def test_the_caller_does_not_wait_for_a_hung_engine(fake, new_pool, caplog):
    assert await ask(new_pool(fake("hangs")), patience_s=0.2) is None
    assert not caplog.records, "it waited until the engine was given up"


async def test_an_engine_killed_while_idle_is_tried_again_later(fake, new_pool, monkeypatch):
    monkeypatch.setattr(pool, "LAST_RESORT_REST_S", 0)
    sound = fake("sound")
    engines = new_pool(sound)
    await ask(engines)
    psutil.Process(sound.pids[0]).kill()
    await eventually(lambda: not sound.running)
    assert (await ask(engines)).move == FIRST
    assert len(sound.pids) == 2


async def test_a_crowd_shares_the_pool_and_each_thinks_less(fake, new_pool):
    slow = fake("ponders")
    engines = new_pool(slow)
    answers = await asyncio.gather(*(ask(engines, think_s=0.2) for _ in range(30)))
    assert all(answers)
    assert len(slow.pids) <= pool.SIZE
    thought_ms = [int(rest.split()[-1]) for _pid, rest in slow.heard("go")]
    assert sum(thought_ms) < 30 * 200 / 3


async def test_the_most_urgent_search_goes_first(fake, new_pool):
    sound = fake("sound")
    engines = new_pool(sound, size=1)
    urgent = chess.Board("4k3/8/8/8/8/8/8/R3K3 w - - 0 1")
    await asyncio.gather(ask(engines), ask(engines), ask(engines, urgent, patience_s=40))
    assert sound.heard("position")[0][1] == f"fen {urgent.fen()}"


async def test_an_engine_starts_when_needed_and_goes_when_idle(fake, new_pool, monkeypatch):
    sound = fake("sound")
    engines = new_pool(sound)
    await asyncio.sleep(0.1)
    assert not sound.pids
    await ask(engines)
    monkeypatch.setattr(pool, "IDLE_S", 0.05)
    await ask(engines)
    assert len(sound.pids) == 1
    await eventually(lambda: not sound.running)
    assert (await ask(engines)).move == FIRST


async def test_an_engine_has_low_priority_and_none_of_our_secrets(fake, new_pool, monkeypatch):
    monkeypatch.setenv("CHESSSITE_SECRET_KEY", "hush")
    sound = fake("sound")
    await ask(new_pool(sound))
    ((pid, variables),) = sound.heard("started")
    assert psutil.Process(pid).nice() == min(19, os.nice(0) + 10)
    assert os.getsid(pid) == os.getsid(0), "niceness counts only within a session"
    assert "PATH" in variables.split()
    assert not {"CHESSSITE_SECRET_KEY", "DATABASE_URL"} & set(variables.split())


async def test_stopping_ends_a_hung_engine_behind_a_script(fake, new_pool):
    hung = fake("hangs")
    engines = new_pool(Program("script", ("/bin/sh", "-c", f"{hung.setting}; true")))
    asking = asyncio.create_task(ask(engines))
    await eventually(lambda: hung.heard("go"))
    asking.cancel()
    await engines.stop()
    await eventually(lambda: not hung.running, patience_s=10)


@pytest.mark.parametrize(
    ("lines", "score_cp"),
    [
        ([], None),
        (["1 score cp 10", "2 seldepth 3 score cp -40 nodes 9"], -40),
        (["5 score mate -2"], -uci.MATE_CP),
        (
            ["1 score cp 90 lowerbound", "2 score cp 80 upperbound", "2 score cp -900 lowerbound"],
            90,
        ),
    ],
)
async def test_the_score_is_the_last_exact_one_or_the_best_bound(fake, new_pool, lines, score_cp):
    said = "".join(f"info depth {line};" for line in lines)
    assert (await ask(new_pool(fake(f"says:{said}bestmove e2e4")))).score_cp == score_cp
