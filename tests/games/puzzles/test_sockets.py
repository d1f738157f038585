import asyncio
import threading
from types import SimpleNamespace

import msgspec
import pytest
from django.utils import timezone

from accounts.models import Policy, User
from games.models import DailyPuzzle
from games.puzzles import banks, daily
from games.sockets.layer import LocalLayer
from tests.support.puzzles import (
    BACK_RANK,
    MAKES_THE_POINT,
    RUNS,
    RUNS_THE_OTHER_WAY,
    opening_three_one,
    set_daily,
)
from tests.support.site import Site

CARD = {"id", "date", "pos", "turn", "dice", "cube", "score", "matchLength", "legal"}


@pytest.fixture(autouse=True)
async def known_puzzles(site):
    await site.database(set_daily, "chess", BACK_RANK)
    await site.database(set_daily, "backgammon", opening_three_one())


async def card(client):
    await client.send("puzzle")
    return await client.until("puzzle")


async def attempt(client, hops):
    await client.send("puzzle-attempt", hops=msgspec.to_builtins(hops))
    return await client.until("puzzle-result")


async def test_the_first_backgammon_answer_is_scored_by_where_it_leads(site):
    ann, bob, cy = [await site.gammon_player() for _player in range(3)]
    shown = await card(ann)
    assert set(shown) == {"t", "puzzle", "stats", "streak"}
    assert set(shown["puzzle"]) == CARD
    assert shown["puzzle"]["cube"] == {"value": 1, "owner": None}

    half = msgspec.to_builtins(RUNS[:1])
    assert await ann.refusal("puzzle-attempt", hops=half) == "illegal play"
    solved = await attempt(ann, MAKES_THE_POINT[::-1])
    assert (solved["correct"], solved["alreadyAnswered"], solved["streak"]) == (True, False, 1)
    await attempt(bob, RUNS)
    missed = await attempt(cy, RUNS_THE_OTHER_WAY)
    assert (missed["correct"], missed["loss"], missed["streak"]) == (False, 0.23, 0)
    assert missed["stats"] == {"attempts": 3, "solved": 1}
    assert [answer["count"] for answer in missed["answers"][:3]] == [1, 2, 0]

    assert await attempt(cy, MAKES_THE_POINT) == missed | {"alreadyAnswered": True}
    assert (await card(cy))["yours"]["answers"] == missed["answers"]


async def test_anyone_may_look_but_only_a_verified_key_answers(site):
    stranger, unverified = await site.gammon(), await site.gammon_player(sig="00" * 64)
    for client in (stranger, unverified):
        assert "yours" not in await card(client)
        hops = msgspec.to_builtins(RUNS)
        assert "verified key" in await client.refusal("puzzle-attempt", hops=hops)

    def close_the_doors():
        policy = Policy.current()
        policy.members_only = True
        policy.save()

    await site.database(close_the_doors)
    assert "for members" in await stranger.refusal("puzzle")


async def test_of_two_answers_at_once_on_two_workers_one_is_first(site):
    async with Site(LocalLayer(), alone=False) as other:
        ann = await site.gammon_player()
        user_id = await site.database(lambda: User.objects.get(key__pub=ann.pub).pk)
        (first, first_again), (second, second_again) = await asyncio.gather(
            site.database(daily.answer, user_id, "backgammon", None, RUNS),
            other.database(daily.answer, user_id, "backgammon", None, MAKES_THE_POINT),
        )
    assert first == second
    assert first_again != second_again


async def test_an_answer_after_midnight_is_to_the_puzzle_that_was_shown(site, monkeypatch):
    ann = await site.gammon_player()
    shown = await card(ann)
    midnight = timezone.now().replace(hour=0, minute=0) + daily.DAY
    monkeypatch.setattr(daily, "timezone", SimpleNamespace(now=lambda: midnight))
    late = await attempt(ann, MAKES_THE_POINT)
    assert (late["date"], late["correct"]) == (shown["puzzle"]["date"], True)
    new = await card(ann)
    assert (new["puzzle"]["date"], new["streak"]) == (str(midnight.date()), 1)
    assert "yours" not in new


async def test_the_first_answer_of_a_day_does_not_have_the_writer_store_a_bank(site, monkeypatch):
    threads = []
    monkeypatch.setattr(banks, "stock", lambda _: threads.append(threading.current_thread().name))
    await site.database(lambda: DailyPuzzle.objects.all().delete())
    assert (await attempt(await site.gammon_player(), MAKES_THE_POINT))["correct"]
    assert len(threads) == 1
    assert "writer" not in threads


async def test_the_chess_puzzle_goes_a_move_at_a_time(site):
    ann, watcher = await site.extended(), await site.extended(watchOnly=True)
    await ann.send("PuzzleC2S")
    shown = await ann.until("PuzzleS2C")
    assert (shown["puzzle"]["fen"], shown["yours"]) == (BACK_RANK.board().fen(), None)
    await ann.send("PuzzleAttemptC2S", moves=["e2e9"])
    assert "not a legal move" in (await ann.until("ErrorS2C"))["message"]
    await ann.send("PuzzleAttemptC2S", moves=["e2e8"])
    assert await ann.until("PuzzleReplyS2C") == {"reply": "d8e8"}
    await ann.send("PuzzleAttemptC2S", moves=["e2e8", "a4e8"])
    result = await ann.until("PuzzleResultS2C")
    assert (result["correct"], result["alreadyAnswered"], result["streak"]) == (True, False, 1)
    await ann.send("PuzzleAttemptC2S", moves=["h2h3"])
    assert await ann.until("PuzzleResultS2C") == result | {"alreadyAnswered": True}

    await watcher.send("PuzzleAttemptC2S", moves=["h2h3"])
    assert "Log in" in (await watcher.until("ErrorS2C"))["message"]
    await watcher.send("PuzzleC2S")
    assert await watcher.until("PuzzleS2C") == shown | {"stats": {"attempts": 1, "solved": 1}}
