"""Claims, restarts and engines that fail."""

import asyncio
import os
import shlex
import signal
import sys
from datetime import timedelta

import psutil
import pytest
from django.db.models.functions import Now

from accounts.models import User
from games.live import arbiter
from games.models import Review
from games.reviews import asking, queue, reviewer
from games.reviews.reviewer import Reviewer
from games.rules.chess.actions import Play
from games.rules.game import Adjudicate
from tests.games.archive.files import imported
from tests.games.bots.engines import is_running
from tests.games.reviews.reviewing import Stub, finished
from tests.support.cast import make_game
from tests.support.server import Server
from tests.support.site import Site
from tests.support.waiting import eventually

SPANISH = "e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5a4 g8f6"
SPANISH_PGN = "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6"
SPANISH_FEN = "r1bqkb1r/1ppp1ppp/p1n2n2/4p3/B3P3/5N2/PPPP1PPP/RNBQK2R w KQkq - 2 5"


@pytest.fixture(autouse=True)
def hurried(monkeypatch):
    monkeypatch.setattr(reviewer, "AFTER_A_FAILURE", timedelta())
    monkeypatch.setattr(reviewer, "SAVE_INTERVAL_S", 0.05)


@pytest.fixture
def stub(tmp_path):
    return lambda name="Stub", **manner: Stub(tmp_path / f"{name}.log", name, **manner)


async def until(desk, game, reached):
    async with asyncio.timeout(30):
        while not reached(row := await desk.row(game)):  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    return row


def test_a_lease_is_one_workers_until_it_runs_out(db):
    game = finished(User.objects.create_user("Ann"), "easy", "e2e4")
    Review.objects.create(game=game)
    first = queue.claim(game.pk)
    assert (queue.claim(game.pk), queue.next_free()) == (None, None)
    assert queue.renew(first, examined=1)

    Review.objects.update(free_at=Now() - timedelta(seconds=1))
    second = queue.claim(queue.next_free())
    assert not queue.renew(first, examined=9)
    queue.release(first, state="failed")
    assert (Review.objects.get().state, second.examined) == ("waiting", 1)


def test_a_review_that_is_released_is_free_within_the_same_millisecond(db):
    game = finished(User.objects.create_user("Ann"), "easy", "e2e4")
    Review.objects.create(game=game)
    for _n in range(30):
        queue.release(queue.claim(game.pk))
        assert queue.next_free() == game.pk


async def test_two_workers_examine_each_position_once(desk, use_engines, stub):
    use_engines(engine := stub())
    games = [await desk.queue(await desk.game()) for _n in range(3)]
    async with Site(alone=False) as second:
        await asyncio.gather(desk.reviewer.work_off(), Reviewer(second.worker).work_off())
    assert [(await desk.row(game)).state for game in games] == ["done"] * 3
    assert len(engine.searches) == 3 * 5
    assert not any(map(is_running, engine.searches))


async def test_a_request_wakes_the_worker_and_a_stop_keeps_its_progress(
    desk, use_engines, stub, monkeypatch
):
    monkeypatch.setattr(reviewer, "POLL_INTERVAL_S", 3600)
    use_engines(engine := stub(searches=3, then="stalls"))
    await desk.reviewer.start(alone=True)
    game = await desk.game()
    await desk.database(asking.ask, game, desk.ann, "127.0.0.1")
    await until(desk, game, lambda row: (row.examined, row.total) == (3, 5))
    await desk.reviewer.stop()
    await eventually(lambda: not is_running(engine.searches[0]))
    await until(desk, game, lambda row: row.lease is None)  # a stop does not wait for the writer

    use_engines(stub())
    await desk.reviewer.work_off()
    assert ((await desk.row(game)).state, len(engine.searches)) == ("done", 5)


async def test_the_next_engine_starts_afresh_when_one_keeps_dying(desk, use_engines, stub):
    use_engines(stub("Own", searches=2), spare := stub("Spare"))
    report = await desk.review(await desk.game())
    assert (report.engine, len(spare.searches)) == ("Spare", 5)


async def test_a_hanging_engine_is_given_up(desk, use_engines, stub, monkeypatch):
    monkeypatch.setattr(reviewer, "HUNG_S", 0.3)
    use_engines(stub(searches=0, then="stalls"))
    game = await desk.queue(await desk.game())
    await desk.reviewer.work_off()
    row = await desk.row(game)
    assert (row.state, row.hitch, row.failures) == ("failed", "engine", 2)


async def test_a_game_with_no_moves_needs_no_engine(desk, use_engines, stub):
    use_engines(stub(searches=0))
    game = await desk.queue(await desk.game(""))
    await desk.reviewer.work_off()
    assert (await desk.row(game)).hitch == "empty"


async def test_copies_of_a_live_game_wait_for_its_end(desk, use_engines, stub):
    use_engines(stub())
    from_fen = await desk.game("e1g1", fen=SPANISH_FEN)
    live = await desk.database(lambda: make_game(desk.ann, desk.bob, *SPANISH.split()))
    texts = (SPANISH_PGN, f"{SPANISH_PGN} O-O Be7", "Nf3 Nc6 e4 e5 Bb5 a6 Ba4", "e4 e5 Nf3")
    *copies, unrelated = await desk.database(imported, " *\n\n".join(texts) + " *")
    for game in (from_fen, *copies, unrelated):
        await desk.queue(game)
    await desk.reviewer.work_off()
    assert [(await desk.row(game)).hitch for game in (from_fen, *copies)] == ["in_play"] * 4
    assert (await desk.row(unrelated)).state == "done"

    for action in (Play(0, "d2d3"), Adjudicate(0)):
        await desk.database(arbiter.act, live.pk, action)
    await desk.database(lambda: Review.objects.update(free_at=Now()))
    await desk.reviewer.work_off()
    assert await desk.database(queue.waiting().count) == 0


def test_a_server_runs_its_engine_at_idle_priority_and_goes_on_after_kill_9(tmp_path, stub):
    engine, pgn = stub(searches=3, then="stalls"), tmp_path / "game.pgn"
    pgn.write_text(f"{SPANISH_PGN} *")
    server = Server(tmp_path, "serve", CHESSSITE_ENGINE=shlex.join(engine.program.command))

    def wait_for(state, examined):
        query = "SELECT state, examined FROM games_review"
        asyncio.run(eventually(lambda: server.sql(query) == [(state, examined)], patience_s=90))

    assert server.manage("import_pgn", str(pgn)).returncode == 0
    server.sql(
        "INSERT INTO games_review (game_id, state, hitch, failures, engine, examined, total, text)"
        " SELECT id, 'waiting', '', 0, '', 0, 0, '[]' FROM games_game"
    )
    with server:
        wait_for("waiting", 3)
        pid = engine.searches[0]
        assert psutil.Process(pid).nice() == 19
        assert sys.platform != "linux" or os.sched_getscheduler(pid) == os.SCHED_IDLE
        server.stop(signal.SIGKILL)
        server.environment["CHESSSITE_ENGINE"] = shlex.join(stub().program.command)
        server.start()
        wait_for("done", 9)
    assert len(engine.searches) == 9
    assert not is_running(pid)
