"""Times finding the legal plays of a backgammon roll, and checking one, on the tests' positions.

python -m benchmarks.legal_plays
"""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from time import process_time
from timeit import repeat
from typing import NamedTuple

from games.rules.backgammon.board import Dice, Pos, legal_plays, play

CASES = Path(__file__).parents[1] / "tests/games/rules/backgammon/legal.jsonl"


class Case(NamedTuple):
    """A position from seeded random play, with GNU Backgammon 1.07's answer."""

    pos: Pos
    seat: int
    dice: Dice
    results: int  # the distinct positions that a play can lead to
    sha256: str  # of those, sorted, as compact JSON


def cases() -> list[Case]:
    return [
        Case(
            (tuple(case["pos"][0]), tuple(case["pos"][1])),
            case["turn"],
            tuple(case["dice"]),
            case["n"],
            case["sha256"],
        )
        for case in map(json.loads, CASES.read_text().splitlines())
    ]


def cpu_ms(work: Callable[[], object]) -> float:
    return median(repeat(work, timer=process_time, number=1, repeat=5)) * 1000


def main() -> None:
    finding, checking = [], []
    for pos, seat, dice, *_answer in cases():
        finding.append(cpu_ms(partial(legal_plays, pos, seat, dice)))
        checking.append(cpu_ms(partial(play, pos, seat, dice, legal_plays(pos, seat, dice)[-1])))
    print(f"{len(finding):,} positions, CPU time")
    for name, times in ("legal_plays", finding), ("play", checking):
        print(f"{name}: median {median(times):.3f} ms, worst {max(times):.3f} ms")


if __name__ == "__main__":
    main()
