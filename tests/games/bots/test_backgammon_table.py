"""Matches against the computer, over the socket."""

import json
import signal
import subprocess
import sys

import psutil
import pytest

from games.bots.backgammon import player, thinking
from games.bots.backgammon.availability import ENGINE
from games.rules.backgammon import verifier
from tests.games.bots.engines import SAGE_SCRIPT, is_running
from tests.support.gammon_client import GammonClient
from tests.support.server import Server
from tests.support.site import Site
from tests.support.waiting import eventually

pytestmark = pytest.mark.usefixtures("needs_bgsage")


@pytest.fixture
def at_once(transactional_db, unthrottled, monkeypatch):
    monkeypatch.setattr(player, "PAUSE_S", 0)
    monkeypatch.setattr(player, "ROLL_PAUSE_S", 0)


async def challenge(human, **terms):
    await human.send("seek", vsBot=True, **{"matchLength": 1, "difficulty": "medium"} | terms)
    return await human.until("matched")


def checked(ending):
    record = verifier.read(json.dumps(ending["record"]).encode())
    assert verifier.verify(record).complete
    return record


async def test_it_plays_a_whole_match_whose_record_verifies(at_once, caplog):
    async with Site() as site:
        human = await site.gammon_player()
        assert not (await challenge(human, matchLength=3, beavers=True))["rated"]
        record = checked(await human.play_on())
    bot = record.header.players[1 - human.seat].bot
    assert (bot.engine, bot.difficulty, record.result.reason) == (ENGINE, "medium", "score")
    assert not caplog.records


async def test_a_rematch_starts_at_once_with_the_same_seats_and_terms(at_once):
    async with Site() as site:
        human = await site.gammon_player()
        first = await challenge(human, matchLength=5, difficulty="easy")
        await human.send("abandon")
        await human.until("record")
        await human.hello()
        await human.send("rematch")
        second = await human.until("matched")
    assert second.pop("matchId") != first.pop("matchId")
    assert second == first


@pytest.mark.parametrize("manner", ["dies", "hangs"])
async def test_it_finishes_a_match_with_a_faulty_engine(at_once, fake, monkeypatch, manner):
    faulty = fake(manner, SAGE_SCRIPT)
    monkeypatch.setattr(player, "SAGE", faulty.program)
    monkeypatch.setattr(thinking, "MAX_PATIENCE_S", 0.02)
    async with Site() as site:
        human = await site.gammon_player()
        await challenge(human, clock="speed")
        assert checked(await human.play_on()).result.reason == "score"
    await eventually(lambda: not faulty.running)


async def test_the_engine_is_told_no_link_and_no_secret(at_once, fake, monkeypatch):
    spy = fake("says:[]", SAGE_SCRIPT)
    monkeypatch.setattr(player, "SAGE", spy.program)
    async with Site() as site:
        human = await site.gammon_player()
        await challenge(human)
        await human.play_on(stop=lambda _human: spy.heard("asked"))
    question, _hurried = json.loads(spy.heard("asked")[0][1])
    assert set(question) == {"game", "seat", "level", "seed"}
    assert len(json.dumps(question["game"])) < 500


async def test_it_declines_too_little_and_accepts_enough(at_once):
    async with Site() as site:
        human = await site.gammon_player()
        await challenge(human, matchLength=5)
        await human.play_on(stop=lambda human: human.decides and human.game["phase"] == "to-move")
        for level, answer in (1, "resign-decline"), (3, "resign-accept"):
            await human.act("resign", level=level)
            await human.until("event", lambda message: message["ev"]["type"] == "resign")
            assert (await human.until("event"))["ev"]["type"] == answer


async def test_after_a_crash_on_its_turn_it_plays_on_and_leaves_no_engine(tmp_path):
    def bots_second_turn(human):
        return human.state and human.state["eventCount"] > 3 and not human.decides

    with Server(tmp_path) as server:
        human = await (await GammonClient.connect(server.gammon_url)).hello()
        await challenge(human, clock="casual")
        await human.play_on(stop=bots_second_turn)
        children = psutil.Process(server.process.pid).children(recursive=True)
        server.stop(signal.SIGKILL)
        await eventually(
            lambda: not any(is_running(child.pid) for child in children), patience_s=10
        )

        server.start()
        back = (await GammonClient.connect(server.gammon_url, human.key)).take_over(human)
        await back.send("hello", **back.greeting())
        await back.until("resume")
        await back.play_on(stop=lambda back: back.decides)
        assert back.state["eventCount"] > human.state["eventCount"]
        await back.send("abandon")
        assert checked(await back.until("record")).result.reason == "resigned"
        await back.close()


def test_the_server_imports_neither_the_engine_nor_numpy():
    script = "import sys, chesssite.asgi; print({'bgsage', 'numpy'} & set(sys.modules))"
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert run.stdout == "set()\n"
