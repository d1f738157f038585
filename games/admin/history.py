"""A game's journal in words."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.admin import match_history
from games.live import records
from games.protocols.chess.render import state_of
from games.rules.backgammon.state import MatchState
from games.rules.chess.events import (
    DrawDeclined,
    DrawOffered,
    Left,
    Moved,
    TakebackDropped,
    TakebackOffered,
    TookBack,
    result_text,
)
from games.rules.game import Away, Back, Ended, Event, Resumed


class Line(NamedTuple):
    seconds: float
    who: str
    what: str
    clock: str = ""


def lines(game_id: str) -> Iterator[Line]:
    start, *steps = records.replay(game_id)
    names = [player.name for player in start.record.card.players]
    state = start.record.state
    for step in steps:
        seconds = (step.row.at_ms - start.row.at_ms) / 1000
        for event in step.events:
            seat, what, clock = getattr(event, "seat", None), _describe(event), ""
            after = step.record.state
            if isinstance(state, MatchState) and isinstance(after, MatchState):
                what = what or match_history.describe(event, state.match, after.match)
            elif isinstance(event, Moved):
                chess = state_of(step.record)
                if board := chess.board_before:
                    what = f"{board.fullmove_number}{'.' if board.turn else '…'} {event.san}"
                    seat, clock = chess.mover_of(chess.ply), _clock(event.clock_ms)
            if what:
                yield Line(seconds, "" if seat is None else names[seat], what, clock)
        state = step.record.state


def _describe(event: Event) -> str | None:
    match event:
        case Away():
            return _("lost their connection")
        case Back():
            return _("came back")
        case DrawOffered():
            return _("offered a draw")
        case DrawDeclined():
            return _("the draw was declined")
        case TakebackOffered():
            return _("asked for a takeback")
        case TakebackDropped():
            return _("said no to the takeback")
        case TookBack():
            return _("the move was taken back")
        case Resumed():
            return _("play resumed after an outage")
        case Left(farewell=farewell):
            return _("left, saying “%s”") % farewell if farewell else _("left")
        case Ended(reason):
            return f"{result_text(event)}, {reason.replace('_', ' ')}"
    return None  # and never the event itself, which may hold a secret


def _clock(clock_ms: int | None) -> str:
    return "" if clock_ms is None else f"{clock_ms // 60_000}:{clock_ms % 60_000 // 1000:02}"
