"""Pairing the next round, whatever the system."""

from collections.abc import Callable

from games.rules.game import Refusal
from games.rules.tournaments import berger
from games.rules.tournaments.sheet import Round, Sheet, System


def next_round(sheet: Sheet, pair_swiss: Callable[[Sheet], Round] | None = None) -> Round:
    """`pair_swiss` lets a caller have the one slow step done somewhere else."""
    _check_ready(sheet)
    if sheet.system is not System.SWISS:
        return berger.pair(sheet)
    if len(sheet.entrants) - len(sheet.excused()) < 2:
        raise Refusal(f"Fewer than two players are available for round {len(sheet.rounds) + 1}.")
    if pair_swiss:
        return pair_swiss(sheet)
    from games.rules.tournaments import dutch  # brings in networkx, which a server can do without

    return dutch.pair(sheet)


def _check_ready(sheet: Sheet) -> None:
    if len(sheet.entrants) < 2:
        raise Refusal("A tournament needs at least two players.")
    for number, round_ in enumerate(sheet.rounds, 1):
        if waiting := [str(n) for n, board in enumerate(round_.boards, 1) if not board.result]:
            boards = "board" if len(waiting) == 1 else "boards"
            raise Refusal(f"Round {number} has no result on {boards} {', '.join(waiting)}.")
    if len(sheet.rounds) >= sheet.total_rounds:
        raise Refusal(f"Round {len(sheet.rounds)} was the last, so there is none left to pair.")
