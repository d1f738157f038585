"""Reads the Lichess puzzle database's CSV, a line at a time."""

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple, TextIO

import chess

from games.puzzles.chess import MAX_MOVES, ChessPuzzle, play
from games.rules.game import Refusal

COLUMNS = ("PuzzleId", "FEN", "Moves", "Rating")  # Lichess's first four, in its order
MAX_LINE_LENGTH = 10_000
MAX_RATING = 4000

# Wider than Lichess's own, since a spreadsheet takes some for numbers: 06e87 becomes 6E+087.
ID = r"[!-~]{1,32}"

_ID = re.compile(ID)
_RATING = re.compile(r"(\d{1,4})(\.0+)?", re.ASCII)


class Row(NamedTuple):
    key: str
    puzzle: ChessPuzzle


class BadRow(NamedTuple):
    line: int
    key: str | None
    fault: str

    def __str__(self) -> str:
        return f"line {self.line}{f', puzzle {self.key}' if self.key else ''}: {self.fault}"


def read(file: TextIO) -> Iterator[Row | BadRow]:
    """Raises Refusal if the first line neither names the columns nor is a puzzle."""
    first = file.readline(MAX_LINE_LENGTH)
    delimiter = max(",;\t", key=first.count)
    header = [name.strip().lower() for name in _cells(first, delimiter)]
    if missing := [name for name in COLUMNS if name.lower() not in header]:
        # A selection made with grep or shuf has lost its header.
        places = list(range(len(COLUMNS)))
        row = _row(1, _cells(first, delimiter), places, len(header))
        if isinstance(row, BadRow):
            raise Refusal(f"Its first line does not name the columns {', '.join(missing)}.")
        yield row
    else:
        places = [header.index(name.lower()) for name in COLUMNS]
    for number, line in enumerate(_lines(file), 2):
        if line is None:
            yield BadRow(number, None, f"It is longer than {MAX_LINE_LENGTH:,} characters.")
        elif line.replace(delimiter, "").strip():
            yield _row(number, _cells(line, delimiter), places, len(header))


def _lines(file: TextIO) -> Iterator[str | None]:
    """None stands for an overlong one, which is never held whole."""
    while line := file.readline(MAX_LINE_LENGTH):
        whole = True
        while len(line) == MAX_LINE_LENGTH and not line.endswith("\n"):
            line, whole = file.readline(MAX_LINE_LENGTH), False
        yield line if whole else None


def _cells(line: str, delimiter: str) -> list[str]:
    # Each line on its own, so that a stray quotation mark cannot swallow the next.
    return next(csv.reader([line], delimiter=delimiter), [])


def _row(number: int, cells: list[str], places: list[int], width: int) -> Row | BadRow:
    key, fen, moves, rating = ("".join(cells[place : place + 1]).strip() for place in places)
    named = key if _ID.fullmatch(key) else None
    try:
        if len(cells) != width:
            raise Refusal(f"The first line has {width} columns, and this has {len(cells)}.")
        if not named:
            raise Refusal("PuzzleId must be up to 32 ASCII characters, with no space.")
        whole = _RATING.fullmatch(rating)
        if not whole or int(whole[1]) > MAX_RATING:
            raise Refusal(f"Rating must be a whole number up to {MAX_RATING}.")
        return Row(key, _puzzle(fen, moves.split(), int(whole[1])))
    except Refusal as refusal:
        return BadRow(number, named, str(refusal))


def _puzzle(fen: str, moves: list[str], rating: int) -> ChessPuzzle:
    try:
        board = chess.Board(fen)
    except ValueError:
        raise Refusal("FEN cannot be read.") from None
    if not board.is_valid():
        raise Refusal("FEN is not a possible position.")
    if len(moves) % 2 or not 0 < len(moves) <= 2 * MAX_MOVES:
        raise Refusal("Moves must begin with the opponent's and end with the solver's.")
    # Written out again, since python-chess reads some that the page's script would not.
    return ChessPuzzle(board.fen(), [play(board, move) for move in moves], rating)
