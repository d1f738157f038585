"""Seeded tournaments in which people enter late, take byes, withdraw, return and fail to show."""

from collections.abc import Callable, Iterator
from random import Random

from msgspec.structs import replace

from games.rules.game import Refusal
from games.rules.tournaments import pairing
from games.rules.tournaments.sheet import Board, Bye, Cell, Entrant, Result, Round, Sheet, System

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


def broken_rules(sheet: Sheet, answer: Round | Refusal) -> Iterator[str]:
    """Checks the rules that no pairing may break, sharing no code with the pairing itself."""
    cards, excused = sheet.cards(), sheet.excused()
    present = [number for number in cards if number not in excused]
    if isinstance(answer, Refusal):
        if len(present) > 1 and _can_be_paired(sheet, cards, present + [0] * (len(present) % 2)):
            yield "it was refused, but there is a legal pairing"
        return
    seated = [player for board in answer.boards for player in (board.white, board.black)]
    if sorted([*seated, *answer.byes]) != list(cards):
        yield "not everyone has exactly one board or bye"
    playing = [(board.white, board.black) for board in answer.boards if not board.result]
    if any(player in excused for pair in playing for player in pair):
        yield "somebody absent has a game"
    if sheet.system is System.SWISS:
        odd = [(answer.odd_one_out, 0)] if answer.odd_one_out else []
        yield from filter(None, (_objection(sheet, cards, *pair) for pair in playing + odd))


def _can_be_paired(sheet: Sheet, cards: dict[int, list[Cell]], players: list[int]) -> bool:
    return not players or any(
        _can_be_paired(sheet, cards, [p for p in players[1:] if p != other])
        for other in players[1:]
        if not _objection(sheet, cards, players[0], other)
    )


def _objection(sheet: Sheet, cards: dict[int, list[Cell]], one: int, other: int) -> str | None:
    """`other` is 0 for the bye."""
    if not other:
        had_one = any(cell.points == 1 and not cell.played for cell in cards[one])
        return f"{one} may not have the bye" if had_one else None
    if any(cell.played and cell.opponent == other for cell in cards[one]):
        return f"{one} has played {other}"
    last = len(sheet.rounds) + 1 == sheet.total_rounds
    best = max(sum(cell.points for cell in cards[player]) for player in (one, other))
    due = _must_have(cards[one])
    if due and due == _must_have(cards[other]) and not (last and best > len(sheet.rounds) / 2):
        return f"{one} and {other} must both have {due}"
    return None


def _must_have(card: list[Cell]) -> str | None:
    colours = [cell.colour for cell in card if cell.played]
    if abs(lead := colours.count("white") - colours.count("black")) > 1:
        return "black" if lead > 0 else "white"
    if len(colours) > 1 and colours[-1] == colours[-2]:
        return "black" if colours[-1] == "white" else "white"
    return None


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
