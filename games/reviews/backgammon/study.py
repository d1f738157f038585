"""A backgammon match as rolls, plays and cube actions to weigh."""

import sys
from collections.abc import Iterator
from itertools import islice

import msgspec

from games.bots.backgammon import availability
from games.bots.backgammon.process import SageEngine
from games.bots.engine import Program
from games.models import Game
from games.reviews.backgammon import scoring
from games.reviews.backgammon.decision import PLIES, Decision, Finding, Judged
from games.reviews.report import Report, by_seat
from games.reviews.study import Pause, history
from games.rules.backgammon import events
from games.rules.backgammon.match import Match
from games.rules.backgammon.terms import MatchTerms

SAGE = Program("bgsage", (sys.executable, "-m", "games.reviews.backgammon.sage"))
MAX_DECISIONS = 2000  # a game has about a hundred, with its rolls

_findings = msgspec.json.Decoder(Finding)


class MatchExaminer(SageEngine):
    name = availability.ENGINE or SAGE.name

    async def examine(self, question: Decision) -> Finding:
        return await self.exchange(question, _findings)


class MatchStudy:
    finding = Finding

    def __init__(self, game: Game, pause: Pause) -> None:
        self._pause = pause
        decisions = _decisions(game, pause)
        self.questions = list(islice(decisions, MAX_DECISIONS))
        self._whole = next(decisions, None) is None

    @staticmethod
    def programs() -> list[Program]:
        return [SAGE] if availability.ENGINE else []

    @staticmethod
    def examiner(program: Program) -> MatchExaminer:
        return MatchExaminer(program)

    def is_in_play(self) -> bool:
        """A match can be neither imported nor begun from a position."""
        return False

    def report(self, engine: str, findings: list[Finding]) -> Report:
        notes = []
        for decision, finding in zip(self.questions, findings, strict=True):
            self._pause()
            notes.append(scoring.judge(decision, finding))
        sides = [scoring.side(self.questions, own) for own in by_seat(notes)]
        return Report(engine, PLIES, self._whole, sides, notes)


def _decisions(game: Game, pause: Pause) -> Iterator[Decision]:
    match = Match.begin(msgspec.convert(game.terms, MatchTerms).header)
    for event in history(game, pause):
        if isinstance(event, events.Signed):
            before, match = match.game, match.after(event)
            asked = match.game if isinstance(event, events.Open) else before
            if asked and isinstance(event, Judged):
                yield Decision(asked, event)
