"""Seeded tournaments in which people enter late, take byes, withdraw, return and fail to show."""

from collections.abc import Callable, Iterator
from random import Random

from msgspec.structs import replace

from games.rules.game import Refusal
from games.rules.tournaments import pairing
from games.rules.tournaments.sheet import Board, Bye, Entrant, Result, Round, Sheet, System

FORFEITS = (Result.WHITE_BY_FORFEIT, Result.BLACK_BY_FORFEIT, Result.DOUBLE_FORFEIT)


def entered(players: int, system: System = System.SWISS, rounds: int = 0) -> Sheet:
    entrants = (
        Entrant(n, f"Player {n}", 2400 - 1400 * n // players) for n in range(1, players + 1)
    )
    return Sheet(system, tuple(entrants), swiss_rounds=rounds)


def simulate(
    sheet: Sheet,
    seed: int,
    mishaps: float = 0.04,
    pair: Callable[[Sheet], Round] = pairing.next_round,
) -> Iterator[tuple[Sheet, Round | Refusal]]:
    """Each round as paired, with the sheet it was paired from. A refusal ends the event."""
    random = Random(seed)
    while len(sheet.rounds) < sheet.total_rounds:
        sheet = _comings_and_goings(sheet, random, mishaps)
        try:
            round_ = pair(sheet)
        except Refusal as refusal:
            yield sheet, refusal
            return
        yield sheet, round_
        sheet = played(sheet, round_, random, mishaps)


def played(sheet: Sheet, round_: Round, random: Random, mishaps: float = 0) -> Sheet:
    def result(board: Board) -> Result:
        if random.random() < mishaps:
            return random.choice(FORFEITS)
        if random.random() < 0.2:
            return Result.DRAW
        lead = sheet.entrants[board.white - 1].rating - sheet.entrants[board.black - 1].rating
        expected = 1 / (1 + 10 ** (-lead / 400))
        return Result.WHITE_WINS if random.random() < expected else Result.BLACK_WINS

    boards = tuple(replace(board, result=board.result or result(board)) for board in round_.boards)
    return replace(sheet, rounds=(*sheet.rounds, replace(round_, boards=boards)))


def _comings_and_goings(sheet: Sheet, random: Random, mishaps: float) -> Sheet:
    swiss, coming = sheet.system is System.SWISS, len(sheet.rounds) + 1
    entrants = []
    for entrant in sheet.entrants:
        asks = swiss and not entrant.withdrawn and random.random() < mishaps / 2
        entrants.append(
            replace(
                entrant,
                withdrawn=not asks
                and random.random() < (0.8 if entrant.withdrawn else mishaps / 2),
                requested={coming: random.choice([Bye.HALF, Bye.ZERO, Bye.FULL])} if asks else {},
            )
        )
    if swiss and sheet.rounds and random.random() < 5 * mishaps:
        entrants.append(Entrant(len(entrants) + 1, f"Player {len(entrants) + 1}", 1500))
    return replace(sheet, entrants=tuple(entrants))
