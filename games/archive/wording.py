"""What the pages, the admin and exported files say alike."""

from django.utils.formats import date_format
from django.utils.timezone import localtime
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrPromise

from games.models import Game, Seat
from games.rules import backgammon, chess
from games.rules.chess.terms import Speed, Terms

KINDS: dict[str, StrPromise] = {chess.KIND: _("Chess"), backgammon.KIND: _("Backgammon")}
SPEEDS: dict[str, StrPromise] = {
    Speed.BULLET.value: _("Bullet"),
    Speed.BLITZ.value: _("Blitz"),
    Speed.RAPID.value: _("Rapid"),
    Speed.CLASSICAL.value: _("Classical"),
}
# Everything that has a rating. No two kinds of game share a pool's name.
POOLS = SPEEDS | {backgammon.POOL: KINDS[backgammon.KIND]}
TERMS = {
    "per_move": _("{seconds} s a move"),
    "no_clock": _("No clock"),
    "chess960": _("Chess960"),
    "from_position": _("From a position"),
}


def describe_terms(terms: Terms) -> str:
    """Such as "5+3 · Chess960". frontend/lobby/games.ts words live games the same way."""
    parts = []
    if terms.clock:
        parts.append(f"{round(terms.clock.initial_s / 60, 2):g}+{terms.clock.increment_s}")
    if terms.seconds_per_move:
        parts.append(TERMS["per_move"].format(seconds=terms.seconds_per_move))
    if not parts:
        parts.append(str(TERMS["no_clock"]))
    if terms.chess960:
        parts.append(str(TERMS["chess960"]))
    if terms.from_position:
        parts.append(str(TERMS["from_position"]))
    return " · ".join(parts)


def is_guest(seat: Seat) -> bool:
    """Whether to mark the name as a guest's. A deleted account is stored as one, but never was."""
    return seat.user is not None and seat.user.is_guest and not seat.user.is_deleted


def rating_change(seat: Seat) -> int | None:
    """The difference of the rounded ratings, so that the figures a person sees add up."""
    if seat.rating is None or seat.rating_after is None:
        return None
    return round(seat.rating_after) - round(seat.rating)


def day_played(game: Game, pattern: str = "j M Y") -> str:
    """In the viewer's zone, but an imported game keeps the date that its file gave."""
    return date_format(game.started_at if game.imported else localtime(game.started_at), pattern)
