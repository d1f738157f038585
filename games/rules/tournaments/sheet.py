"""The pairing sheet: who has entered, and what happened in each round.

Players are known by their starting numbers, which run from 1. Rounds are numbered from 1 too.
"""

from enum import StrEnum
from typing import Literal, NamedTuple

from msgspec import Struct

Colour = Literal["white", "black"]
Apart = frozenset[frozenset[int]]


class System(StrEnum):
    SWISS = "swiss"
    ROUND_ROBIN = "round_robin"
    DOUBLE_ROUND_ROBIN = "double_round_robin"


class Result(StrEnum):
    WHITE_WINS = "1-0"
    DRAW = "1/2-1/2"
    BLACK_WINS = "0-1"
    WHITE_BY_FORFEIT = "+/-"
    BLACK_BY_FORFEIT = "-/+"
    DOUBLE_FORFEIT = "-/-"

    @property
    def played(self) -> bool:
        return self in (Result.WHITE_WINS, Result.DRAW, Result.BLACK_WINS)

    @property
    def points(self) -> tuple[float, float]:
        """White's and Black's."""
        if self is Result.DRAW:
            return (0.5, 0.5)
        return (
            float(self in (Result.WHITE_WINS, Result.WHITE_BY_FORFEIT)),
            float(self in (Result.BLACK_WINS, Result.BLACK_BY_FORFEIT)),
        )


# The seat that won each result of a game that was played.
WINNERS = {Result.WHITE_WINS: 0, Result.BLACK_WINS: 1, Result.DRAW: None}


class Bye(StrEnum):
    PAIRING = "pairing"  # the odd one out in a Swiss round
    REST = "rest"  # the odd one out in a round robin
    FULL = "full"
    HALF = "half"
    ZERO = "zero"  # also stands for any round before entering or after withdrawing

    @property
    def points(self) -> float:
        return {Bye.PAIRING: 1.0, Bye.FULL: 1.0, Bye.HALF: 0.5}.get(self, 0.0)


class Entrant(Struct, frozen=True):
    number: int
    name: str
    rating: int = 0  # 0 for none
    withdrawn: bool = False
    requested: dict[int, Bye] = {}  # by round; only those not yet paired are looked at
    details: dict[str, str] = {}  # from a TRF file, kept only to be written back


class Board(Struct, frozen=True):
    white: int
    black: int
    result: Result | None = None  # None until the game is over
    rated: bool = True  # False for what TRF writes as W, D and L


class Round(Struct, frozen=True):
    """Whoever is on no board and has no bye was absent, which counts as `Bye.ZERO`."""

    boards: tuple[Board, ...]
    byes: dict[int, Bye] = {}  # by starting number

    @property
    def finished(self) -> bool:
        return all(board.result is not None for board in self.boards)

    @property
    def odd_one_out(self) -> int | None:
        return next((n for n, bye in self.byes.items() if bye in (Bye.PAIRING, Bye.REST)), None)


class Sheet(Struct, frozen=True):
    system: System
    entrants: tuple[Entrant, ...]
    rounds: tuple[Round, ...] = ()
    swiss_rounds: int = 0  # how many a Swiss is to have
    first_colour: Colour = "white"  # the top seed's, in a Swiss's first round
    apart: Apart = frozenset()  # pairs that must not meet

    @property
    def total_rounds(self) -> int:
        if self.system is System.SWISS:
            return self.swiss_rounds
        cycle = len(self.entrants) - 1 + len(self.entrants) % 2
        return cycle if self.system is System.ROUND_ROBIN else 2 * cycle

    def excused(self) -> dict[int, Bye]:
        """Who is not to play in the next round, and what they get instead."""
        coming = len(self.rounds) + 1
        return {
            entrant.number: Bye.ZERO if entrant.withdrawn else entrant.requested[coming]
            for entrant in self.entrants
            if entrant.withdrawn or coming in entrant.requested
        }

    def cards(self) -> dict[int, list["Cell"]]:
        """Each entrant's rounds as they saw them, by starting number."""
        cards: dict[int, list[Cell]] = {entrant.number: [] for entrant in self.entrants}
        for round_ in self.rounds:
            cells = {number: Cell(bye.points, bye=bye) for number, bye in round_.byes.items()}
            for board in round_.boards:
                white, black = board.result.points if board.result else (0.0, 0.0)
                cells[board.white] = Cell(white, board.black, "white", board.result, board.rated)
                cells[board.black] = Cell(black, board.white, "black", board.result, board.rated)
            for number, card in cards.items():
                card.append(cells.get(number, ABSENT))
        return cards


class Cell(NamedTuple):
    """One player's round: a bye, or else an opponent, a colour and, in time, a result."""

    points: float
    opponent: int | None = None
    colour: Colour | None = None
    result: Result | None = None
    rated: bool = True
    bye: Bye | None = None

    @property
    def played(self) -> bool:
        return self.result is not None and self.result.played

    @property
    def forfeited(self) -> bool:
        """By either player."""
        return self.result is not None and not self.result.played

    @property
    def pending(self) -> bool:
        return self.opponent is not None and self.result is None


ABSENT = Cell(0.0, bye=Bye.ZERO)
