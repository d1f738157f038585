"""Writes TRF-16, with JaVaFo's and TRF-26's lines for what a pairing program must know."""

from collections import defaultdict
from collections.abc import Iterator

from games.rules.tournaments.sheet import Bye, Cell, Sheet, System
from games.rules.tournaments.standings import Standing, standings
from games.rules.tournaments.trf import layout
from games.rules.tournaments.trf.layout import BYE_LETTERS, GAME_LETTERS, Report, plain

SYSTEMS = {
    System.SWISS: ("Individual: Swiss-System", "FIDE_DUTCH_2026"),
    System.ROUND_ROBIN: ("Individual: Round-Robin", "FIDE_ROUNDROBIN"),
    System.DOUBLE_ROUND_ROBIN: ("Individual: Double Round-Robin", "FIDE_DOUBLEROUNDROBIN"),
}


def write(report: Report) -> str:
    sheet = report.sheet
    rows = sorted(standings(sheet), key=lambda row: row.entrant.number)
    excused = sheet.excused() if len(sheet.rounds) < sheet.total_rounds else {}
    lines = [
        *sorted(_headers(report), key=lambda line: line[:3]),
        *(_player(row, excused.get(row.entrant.number)) for row in rows),
        *_later_byes(sheet),
        *(f"XXP {one} {other}" for one, other in sorted(map(sorted, sheet.apart))),
    ]
    if withdrawn := [str(entrant.number) for entrant in sheet.entrants if entrant.withdrawn]:
        lines.append(f"XXZ {' '.join(withdrawn)}")
    return "".join(f"{line}\r\n" for line in lines)


def _headers(report: Report) -> Iterator[str]:
    sheet = report.sheet
    in_words, in_code = SYSTEMS[sheet.system]
    yield f"012 {plain(report.name)}"
    for code in layout.HEADERS:
        yield from (f"{code} {plain(v)}" for v in report.headers.get(code, "").split("\n") if v)
    yield f"062 {len(sheet.entrants)}"
    yield f"072 {sum(entrant.rating > 0 for entrant in sheet.entrants)}"
    yield f"092 {in_words}"
    yield f"142 {sheet.total_rounds}"
    yield f"152 {sheet.first_colour[0].upper()}"
    yield f"192 {in_code}"
    yield f"XXR {sheet.total_rounds}"
    yield f"XXC {sheet.first_colour}1"


def _player(row: Standing, coming: Bye | None) -> str:
    # Pairing programs expect a bye in the coming round to be counted in the points already.
    cells = [*row.cells, Cell(coming.points, bye=coming)] if coming else row.cells
    values = row.entrant.details | {
        "code": "001",
        "number": str(row.entrant.number),
        "name": row.entrant.name,
        "rating": str(row.entrant.rating or ""),
        "points": f"{sum(cell.points for cell in cells):.1f}",
        "rank": str(row.rank),
    }
    line = ""
    for field, columns in layout.FIELDS.items():
        width = columns.stop - columns.start
        value = plain(values.get(field, "")).strip()[:width]
        padded = value.ljust(width) if field in ("name", "born") else value.rjust(width)
        line = line.ljust(columns.start) + padded
    return line + "".join(map(_round, cells))


def _round(cell: Cell) -> str:
    if cell.bye:
        return f"  0000 - {BYE_LETTERS[cell.bye]}"
    assert cell.colour
    letters = GAME_LETTERS[cell.result, cell.rated or not cell.played]
    return f"  {cell.opponent:4} {cell.colour[0]} {letters[cell.colour == 'black']}"


def _later_byes(sheet: Sheet) -> Iterator[str]:
    """In a player's line these would leave a gap, which other programs take for an absence."""
    takers = defaultdict(list)
    for entrant in sheet.entrants:
        for number, bye in entrant.requested.items():
            if len(sheet.rounds) + 1 < number <= sheet.total_rounds:
                takers[number, BYE_LETTERS[bye]].append(f"{entrant.number:4}")
    for (number, letter), players in sorted(takers.items()):
        yield f"240 {letter} {number:03} {' '.join(players)}"
