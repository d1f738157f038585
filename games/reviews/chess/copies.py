"""Finds out that a finished game is a copy of one in progress: imported, or begun from its FEN."""

from collections.abc import Iterable, Sequence

import chess
from django.db.models import OuterRef, Subquery

from games.models import Entry, Game
from games.reviews.chess.line import states
from games.reviews.study import Pause
from games.rules.chess import KIND, decode
from games.rules.chess.events import Moved
from games.rules.chess.position import Key
from games.rules.chess.state import ChessState

BOOK_PLIES = 6  # so early, games are alike by chance


def is_copy(line: Sequence[ChessState], pause: Pause) -> bool:
    """Whether a live game stands where this one has stood, or has stood where this one ends."""
    ours = _telling(line)
    for game in _suspects(line, pause):
        live = list(states(game, pause))
        if _telling(live[-1:]) & ours or _telling(live) & _telling(line[-1:]):
            return True
    return False


def _telling(line: Iterable[ChessState]) -> set[Key]:
    """Less the rights to castle and take en passant, which a FEN could leave out."""
    return {
        state.position.keys[-1][:-2]
        for state in line
        if state.ply >= BOOK_PLIES or state.terms.from_position or state.terms.chess960
    }


def _suspects(line: Sequence[ChessState], pause: Pause) -> Iterable[Game]:
    """Told by one move each, since replaying every live game would be too much."""
    moves, start = line[-1].moves, line[0].position.board
    live = Game.objects.filter(kind=KIND, ended_at=None)
    moved = Entry.objects.filter(game=OuterRef("pk"), events__contains='"uci":').order_by("-seq")
    games = live.annotate(
        latest=Subquery(moved.values("events")[:1]),
        alike=Subquery(moved.filter(events__contains=f'"{moves[-1].uci}"').values("seq")[:1]),
    )
    played = {each.uci for each in moves}
    # The move that led to a FEN is not recorded, but it ended on one of these.
    arrivals = start.occupied_co[not start.turn] if line[0].terms.from_position else 0
    for game_id, latest, alike in games.values_list("pk", "latest", "alike"):
        pause()
        ucis = [event.uci for event in decode(latest or "[]") if isinstance(event, Moved)]
        if (
            alike
            or not ucis
            or ucis[-1] in played
            or chess.Move.from_uci(ucis[-1]).to_square in chess.SquareSet(arrivals)
        ):
            yield from live.filter(pk=game_id)
