"""Reads one player's line, without regard to the others."""

import re
import unicodedata
from typing import NamedTuple

from games.rules.tournaments.sheet import Bye, Entrant
from games.rules.tournaments.trf import layout
from games.rules.tournaments.trf.layout import FIELDS, ROUND_WIDTH, ROUNDS_START, Line, plain

MAX_ROUNDS = 99

# Older programs write a bye as a game against nobody.
BYES = {
    "U": Bye.PAIRING,
    **dict.fromkeys("F+1W", Bye.FULL),
    **dict.fromkeys("H=D", Bye.HALF),
    **dict.fromkeys("Z-0L ", Bye.ZERO),
}
GAPS = sorted(
    set(range(ROUNDS_START)).difference(*(range(f.start, f.stop) for f in FIELDS.values()))
)
NUMBER = re.compile(r" *\d* *", re.ASCII)
POINTS = re.compile(r" *(\d+([.,]\d+)?)? *", re.ASCII)
ROUND = re.compile(r"  ( *\d+| {4}) ([WB -]) (.)", re.ASCII)


class Entry(NamedTuple):
    """What a line says of one round."""

    opponent: int = 0
    colour: str = " "
    letter: str = " "

    @property
    def bye(self) -> Bye | None:
        return None if self.opponent else BYES[self.letter]


class Player(NamedTuple):
    line: Line
    entrant: Entrant
    points: float | None
    entries: list[Entry]

    def entry(self, round_: int) -> Entry:
        return self.entries[round_ - 1] if round_ <= len(self.entries) else Entry()


def read_player(line: Line) -> Player:
    if "\t" in line.text:
        raise line.fault("a player's line is laid out with blanks, but this one has a tab")
    text = _aligned(line)
    field = {name: plain(text[columns]).strip() for name, columns in FIELDS.items()}
    if not int(field["number"] or 0):
        raise line.fault(f"there is no starting number in {_columns(FIELDS['number'])}")
    number = int(field["number"])
    entrant = Entrant(
        number,
        field["name"] or f"Player {number}",  # FIDE needs no name for pairing
        int(field["rating"] or 0),
        details={name: field[name] for name in layout.DETAILS if field[name]},
    )
    points = float(field["points"].replace(",", ".")) if field["points"] else None
    starts = range(ROUNDS_START, len(text.rstrip()), ROUND_WIDTH)
    if len(starts) > MAX_ROUNDS:
        raise line.fault(f"there are more than {MAX_ROUNDS} rounds")
    entries = [_entry(line, text, start, round_) for round_, start in enumerate(starts, 1)]
    return Player(line, entrant, points, entries)


def _aligned(line: Line) -> str:
    """Programs measure an accented name in characters, in bytes, or as it looks."""
    fault = _misplaced(line.text)
    if not fault:
        return line.text
    data, end = line.text.encode(), FIELDS["name"].stop
    by_bytes = data[:end].decode(errors="ignore").ljust(end) + data[end:].decode(errors="ignore")
    for text in (unicodedata.normalize("NFC", line.text), by_bytes):
        if not _misplaced(text):
            return text
    raise line.fault(fault)


def _misplaced(text: str) -> str | None:
    text = text.ljust(ROUNDS_START)
    for name, called in [("number", "starting number"), ("rating", "rating"), ("rank", "rank")]:
        if not NUMBER.fullmatch(found := text[FIELDS[name]]):
            return f"{_columns(FIELDS[name])} should hold the {called}, not {found.strip()!r}"
    if not POINTS.fullmatch(found := text[FIELDS["points"]]):
        return f"{_columns(FIELDS['points'])} should hold the points, not {found.strip()!r}"
    if gap := next((gap for gap in GAPS if text[gap] != " "), None):
        return f"column {gap + 1} should be blank, so the columns are out of line"
    return None


def _entry(line: Line, text: str, start: int, round_: int) -> Entry:
    columns = slice(start, start + ROUND_WIDTH)
    written = text[columns].ljust(ROUND_WIDTH)
    found = ROUND.fullmatch(written.upper())
    if not found:
        raise line.fault(
            f"{_columns(columns)} should hold round {round_}, like '    12 w 1', not {written!r}"
        )
    if found[3] not in BYES:
        raise line.fault(f"{written[-1]!r} in round {round_} is not a result")
    return Entry(int(found[1].strip() or 0), found[2], found[3])


def _columns(columns: slice) -> str:
    return f"columns {columns.start + 1} to {columns.stop}"
