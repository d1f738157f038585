"""The stored puzzles, and those that are in shipped/."""

from collections.abc import Iterable
from functools import cache
from hashlib import sha256
from pathlib import Path

import msgspec

from accounts.batches import batched
from games.models import Bank, Puzzle
from games.puzzles.backgammon import BackgammonPuzzle
from games.puzzles.chess import ChessPuzzle
from games.puzzles.judging import Problem

SHIPPED = Path(__file__).with_name("shipped")
ROWS_AT_ONCE = 40  # to a transaction, which a move may have to wait for
SHAPES: dict[str, type[Problem]] = {
    Bank.CHESS: ChessPuzzle,
    Bank.BACKGAMMON: BackgammonPuzzle,
    Bank.TRAINING: ChessPuzzle,
}


def key_of(problem: Problem) -> str:
    return sha256(msgspec.json.encode(problem.position())).hexdigest()[:12]


def problem_of(puzzle: Puzzle) -> Problem:
    return msgspec.json.decode(puzzle.body, type=SHAPES[puzzle.bank])


def add(bank: Bank, keyed: Iterable[tuple[str, Problem]]) -> int:
    """Returns how many were new. They are stored in order, a few at a time."""
    rows = {
        key: Puzzle(key=key, bank=bank, rating=each.rating, body=msgspec.json.encode(each).decode())
        for key, each in keyed
    }
    # Read without the write lock: in a large table, this is what waits for the disk.
    known = set(Puzzle.objects.filter(key__in=rows).values_list("key", flat=True))
    new = [row for key, row in rows.items() if key not in known]
    for some in batched(new, ROWS_AT_ONCE):
        # Another worker may be adding the same ones.
        Puzzle.objects.bulk_create(some, ignore_conflicts=True)
    return len(new)


@cache
def shipped(bank: Bank) -> list[Problem]:
    _origin, *lines = (SHIPPED / f"{bank}.jsonl").read_bytes().splitlines()
    return [msgspec.json.decode(line, type=SHAPES[bank]) for line in lines]


def stock(bank: Bank) -> None:
    """Store this release's puzzles, unless that has been done. Earlier releases' stay."""
    problems = shipped(bank)
    if not Puzzle.objects.filter(key=key_of(problems[-1])).exists():
        add(bank, [(key_of(problem), problem) for problem in problems])
