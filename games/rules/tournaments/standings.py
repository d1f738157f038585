"""The order of the players, with tie-breaks by FIDE's rules of March 2026 (C.07)."""

from collections.abc import Sequence
from typing import NamedTuple

from games.rules.tournaments.sheet import Bye, Cell, Entrant, Sheet, System


class Standing(NamedTuple):
    rank: int
    entrant: Entrant
    points: float
    buchholz: float  # 0 in a round robin, where it would only restate the points
    sonneborn_berger: float
    wins: int  # rounds that gave a whole point, played or not
    cells: tuple[Cell, ...]


def standings(sheet: Sheet) -> list[Standing]:
    cards = sheet.cards()
    swiss = sheet.system is System.SWISS
    points = {number: sum(cell.points for cell in card) for number, card in cards.items()}
    worth = {number: _worth_to_opponents(card) for number, card in cards.items()}
    rows = []
    for entrant in sheet.entrants:
        card, own = cards[entrant.number], points[entrant.number]
        if swiss:
            faced = [_opposition(cell, own, worth, len(card)) for cell in card]
        else:
            faced = [points[cell.opponent] if cell.opponent else 0.0 for cell in card]
        rows.append(
            Standing(
                rank=0,
                entrant=entrant,
                points=float(own),
                buchholz=float(sum(faced)) if swiss else 0.0,
                sonneborn_berger=float(sum(c.points * f for c, f in zip(card, faced, strict=True))),
                wins=sum(cell.points == 1 for cell in card),
                cells=tuple(card),
            )
        )
    merits = [(row.points, row.buchholz, row.sonneborn_berger, row.wins) for row in rows]
    ranked = [row._replace(rank=rank) for row, rank in zip(rows, ranks(merits), strict=True)]
    return sorted(ranked, key=lambda row: (row.rank, row.entrant.number))


def ranks(merits: Sequence[tuple[float, ...]]) -> list[int]:
    """The greatest is first. Equals share a rank, and the ranks they cover are skipped."""
    first: dict[tuple[float, ...], int] = {}
    for rank, merit in enumerate(sorted(merits, reverse=True), 1):
        first.setdefault(merit, rank)
    return [first[merit] for merit in merits]


def _worth_to_opponents(card: Sequence[Cell]) -> float:
    """Article 16.3: byes after a player last turned up count as draws."""
    last = max((n for n, cell in enumerate(card) if not _stayed_away(cell)), default=-1)
    return sum(0.5 if n > last and cell.bye else cell.points for n, cell in enumerate(card))


def _stayed_away(cell: Cell) -> bool:
    return cell.bye in (Bye.HALF, Bye.ZERO) or (cell.forfeited and not cell.points)


def _opposition(cell: Cell, own: float, worth: dict[int, float], rounds: int) -> float:
    """Article 16.4: an unplayed round is against a dummy with one's own score, up to a cap."""
    if cell.opponent is None:
        return min(own, rounds / 2)
    return min(own, worth[cell.opponent]) if cell.forfeited else worth[cell.opponent]
