"""What a review says, in one shape for both games. Reports are stored, so this is a file format."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from games.rules.backgammon.board import Hops
from games.rules.game import SEATS

Grade = Literal["inaccuracy", "mistake", "blunder"]
GRADES: tuple[Grade, ...] = ("inaccuracy", "mistake", "blunder")


class Note(Struct, frozen=True, omit_defaults=True):
    """On one thing that a player did."""

    at: int  # the number of the ply, or of the match's event
    seat: int
    chance: float  # seat 0's of winning, afterwards
    loss: float | None = None  # against the best choice. None if there was nothing to decide
    grade: Grade | None = None
    better: str | Hops | None = None  # a chess move in UCI, a cube action, or a play
    score: str | None = None  # chess, from White's side: "+0.35" or "#-2"
    luck: float | None = None  # of a roll


class Side(Struct, frozen=True):
    grades: dict[Grade, int]
    figures: dict[str, float | None]  # None where the side had nothing to decide


class Report(Struct, frozen=True):
    engine: str
    depth: int
    whole: bool  # false if the game was too long, and only its start was examined
    sides: list[Side]
    notes: list[Note]


def grade(loss: float, thresholds: Sequence[float]) -> Grade | None:
    """`thresholds` has the least loss for each grade."""
    passed = sum(loss >= each for each in thresholds)
    return GRADES[passed - 1] if passed else None


def by_seat(notes: Sequence[Note]) -> list[list[Note]]:
    return [[note for note in notes if note.seat == seat] for seat in SEATS]


def count_grades(notes: Sequence[Note]) -> dict[Grade, int]:
    return {each: sum(note.grade == each for note in notes) for each in GRADES}
