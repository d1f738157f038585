"""A crosstable's cells as HTML, which holds numbers and game ids and nobody's text.

A template would take 50 ms over the 1,800 cells of a large Swiss.
"""

from collections.abc import Iterator, Sequence

from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.rules.tournaments.sheet import Bye, Cell
from games.rules.tournaments.standings import Standing
from games.views.tournaments.wording import games_address, score

Games = dict[tuple[int, int], str]  # ids, by round and a player's starting number

_OUTCOMES = {1.0: "won", 0.5: "drawn", 0.0: "lost"}
_NOTHING = "\N{MIDDLE DOT}"


def by_round(ranking: Sequence[Standing], games: Games) -> Iterator[SafeString]:
    """For a Swiss. An opponent is given by their line in the table."""
    lines = {row.entrant.number: line for line, row in enumerate(ranking, 1)}
    colours = {"white": pgettext("White", "w"), "black": pgettext("Black", "b")}
    bye, prefix = _("bye"), games_address()
    for row in ranking:
        cells = []
        for round_, cell in enumerate(row.cells, 1):
            if cell.opponent and cell.colour:
                text = f"{_mark(cell)} <small>{colours[cell.colour]}{lines[cell.opponent]}</small>"
                cells.append(_linked(text, prefix, games.get((round_, row.entrant.number))))
            elif cell.bye == Bye.ZERO:
                cells.append(_NOTHING)
            else:
                cells.append(f"<b>{score(cell.points)}</b> <small>{bye}</small>")
        yield mark_safe("".join(f"<td>{cell}</td>" for cell in cells))


def by_opponent(ranking: Sequence[Standing], games: Games) -> Iterator[SafeString]:
    """A round robin's square."""
    prefix = games_address()
    for row in ranking:
        met: dict[int | None, list[str]] = {}
        for round_, cell in enumerate(row.cells, 1):
            game_id = games.get((round_, row.entrant.number))
            met.setdefault(cell.opponent, []).append(_linked(_mark(cell), prefix, game_id))
        cells = (
            '<td class="self"></td>'
            if other is row
            else f"<td>{' '.join(met.get(other.entrant.number, []))}</td>"
            for other in ranking
        )
        yield mark_safe("".join(cells))


def _mark(cell: Cell) -> str:
    if cell.pending:
        return "<b>*</b>"
    forfeit = "+" if cell.points else "\N{MINUS SIGN}"
    text = forfeit if cell.forfeited else score(cell.points)
    return f'<b class="{_OUTCOMES[cell.points]}">{text}</b>'


def _linked(text: str, prefix: str, game_id: str | None) -> str:
    return f'<a href="{prefix}{game_id}">{text}</a>' if game_id else text
