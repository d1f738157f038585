"""What reading and writing agree on: TRF-16's columns and letters."""

import unicodedata
from typing import NamedTuple

from msgspec import Struct

from games.rules.game import Refusal
from games.rules.tournaments.sheet import Bye, Result, Sheet

# A player's line. Slices count from 0, where FIDE counts from 1.
FIELDS = {
    "code": slice(0, 3),
    "number": slice(4, 8),
    "sex": slice(9, 10),
    "title": slice(10, 13),
    "name": slice(14, 47),
    "rating": slice(48, 52),
    "federation": slice(53, 56),
    "fide_id": slice(57, 68),
    "born": slice(69, 79),
    "points": slice(80, 84),
    "rank": slice(85, 89),
}
DETAILS = ("sex", "title", "federation", "fide_id", "born")
ROUNDS_START = 89
ROUND_WIDTH = 10  # two blanks, the opponent in four, a blank, the colour, a blank, the result

# City, federation, first and last day, arbiters, time control and the rounds' dates.
HEADERS = ("022", "032", "042", "052", "102", "112", "122", "132")

# White's letter and Black's, by the result and whether it is rated.
GAME_LETTERS: dict[tuple[Result | None, bool], str] = {
    (Result.WHITE_WINS, True): "10",
    (Result.DRAW, True): "==",
    (Result.BLACK_WINS, True): "01",
    (Result.WHITE_WINS, False): "WL",
    (Result.DRAW, False): "DD",
    (Result.BLACK_WINS, False): "LW",
    (Result.WHITE_BY_FORFEIT, True): "+-",
    (Result.BLACK_BY_FORFEIT, True): "-+",
    (Result.DOUBLE_FORFEIT, True): "--",
    (None, True): "  ",
}
BYE_LETTERS = {Bye.PAIRING: "U", Bye.FULL: "F", Bye.HALF: "H", Bye.REST: "Z", Bye.ZERO: "Z"}


class Report(Struct, frozen=True):
    sheet: Sheet
    name: str = ""
    headers: dict[str, str] = {}  # by their codes in HEADERS, with a newline between repeats
    notes: tuple[str, ...] = ()  # what reading had to assume


class Line(NamedTuple):
    number: int
    text: str

    @property
    def code(self) -> str:
        return self.text[:3].upper()

    @property
    def value(self) -> str:
        return self.text[4:].strip()

    def fault(self, what: str) -> Refusal:
        return Refusal(f"Line {self.number}: {what}.")


def plain(text: str) -> str:
    """With a blank for whatever could end a line, steer a terminal or turn the text round."""
    return "".join(c if c.isprintable() else " " for c in unicodedata.normalize("NFC", text))
