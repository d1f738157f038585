"""A worker that reviews when it is told to, and games for it."""

import sys
from pathlib import Path

import msgspec

from accounts.models import User
from games.bots.engine import Program
from games.live import arbiter
from games.models import Game, Review
from games.reviews.report import Report
from games.reviews.reviewer import Reviewer
from games.rules.game import Adjudicate
from tests.support.cast import make_game


def finished(white, black, moves, **terms):
    game = make_game(white, black, *moves.split(), **terms)
    if not game.ended_at:
        arbiter.act(game.pk, Adjudicate(None))
    return Game.objects.get(pk=game.pk)


def faults(report):
    return {note.at: (note.grade, note.better) for note in report.notes if note.grade}


class Stub:
    """An engine that scores every position 0, and then stalls or dies if it is told to."""

    def __init__(self, log, name="Stub", searches=-1, then="dies"):
        self.log = log
        log.touch()
        script = Path(__file__).with_name("stub_engine.py")
        arguments = map(str, (script, log, name, searches, then))
        self.program = Program(name, (sys.executable, *arguments))

    @property
    def searches(self):
        """The process id of each."""
        return [int(pid) for pid in self.log.read_text().split()]


class Desk:
    def __init__(self, site):
        self.database = site.database
        self.reviewer = Reviewer(site.worker)

    async def open(self):
        self.ann, self.bob = [
            await self.database(User.objects.create_user, name) for name in ("Ann", "Bob")
        ]
        return self

    async def game(self, moves="e2e4 e7e5 g1f3 b8c6", **terms):
        return await self.database(lambda: finished(self.ann, self.bob, moves, **terms))

    async def queue(self, game):
        await self.database(lambda: Review.objects.create(game=game))
        return game

    async def row(self, game):
        return await self.database(lambda: Review.objects.get(pk=game.pk))

    async def review(self, game):
        await self.queue(game)
        await self.reviewer.work_off()
        row = await self.row(game)
        assert row.state == "done", row.hitch
        return msgspec.json.decode(row.text, type=Report)
