"""Sheets written briefly."""

from msgspec.structs import replace

from benchmarks.simulated_events import entered
from games.rules.tournaments.sheet import Board, Bye, Result, Round, System


def sheet_of(players, *rounds, system=System.SWISS, total=9):
    """A round is like "1 2 1-0, 3 4, 5 half": boards with or without results, and byes."""
    return replace(entered(players, system, total), rounds=tuple(map(_round, rounds)))


def _round(text):
    boards, byes = [], {}
    for first, second, *result in map(str.split, text.split(",")):
        if second.isdigit():
            boards.append(Board(int(first), int(second), *map(Result, result)))
        else:
            byes[int(first)] = Bye(second)
    return Round(tuple(boards), byes)


def changed(sheet, number, **values):
    entrants = (replace(e, **values) if e.number == number else e for e in sheet.entrants)
    return replace(sheet, entrants=tuple(entrants))


def pairs(round_):
    return [(board.white, board.black) for board in round_.boards]


def apart(*each):
    return frozenset(map(frozenset, each))
