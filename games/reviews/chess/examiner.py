"""Has a UCI engine weigh positions."""

from collections.abc import Sequence
from typing import NamedTuple

import chess
from msgspec import Struct

from games.bots.chess.uci import Score, Search, UciEngine
from games.bots.engine import EngineFailed, Program

MATE_CP = 30_000  # sunfish tells of a mate only by a score beyond this


class Effort(NamedTuple):
    depth: int
    think_s: float


# The depth is what should end a search, or a busy machine would give worse reviews.
EFFORTS = {"Stockfish": Effort(14, 20.0), "sunfish": Effort(5, 20.0)}
# Another engine may never reach a depth that is nothing to Stockfish.
UNKNOWN_ENGINES = Effort(14, 2.0)


class Finding(Struct, frozen=True, array_like=True):
    """For the side to move."""

    best: str | None  # None if the game is over
    cp: int
    mate: int | None = None  # in how many moves, if that is known. 0 if it has been given
    depth: int | None = None  # None if the rules sufficed


class ChessExaminer(UciEngine):
    def __init__(self, program: Program) -> None:
        super().__init__(program)
        self._effort = EFFORTS.get(program.name, UNKNOWN_ENGINES)

    async def examine(self, question: chess.Board | Finding) -> Finding:
        if isinstance(question, Finding):
            return question
        advice = await self.answer(Search(question, self._effort.depth), self._effort.think_s)
        score, best = conclusion(self.scores), advice.move.uci()
        if score.unit == "mate":
            return Finding(best, MATE_CP if score.value > 0 else -MATE_CP, score.value, score.depth)
        return Finding(best, score.value, None, score.depth)


def conclusion(scores: Sequence[Score]) -> Score:
    """The last exact score. sunfish gives none, and closes in on each depth's from both sides."""
    if exact := [score for score in scores if not score.bound]:
        return exact[-1]
    bracketed = {score.depth for score in scores if score.bound == "upperbound"}
    lower = [score for score in scores if score.bound == "lowerbound"]
    if not lower:
        raise EngineFailed("gave no score")
    return max(lower, key=lambda score: (score.depth in bracketed, score.depth, score.value))
