"""What the archive's pages and its PGN say alike."""

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrPromise

from games.models import Seat
from games.rules.chess.terms import Speed

SPEEDS: dict[str, StrPromise] = {
    Speed.BULLET.value: _("Bullet"),
    Speed.BLITZ.value: _("Blitz"),
    Speed.RAPID.value: _("Rapid"),
    Speed.CLASSICAL.value: _("Classical"),
}


def rating_change(seat: Seat) -> int | None:
    """The difference of the rounded ratings, so that the figures a person sees add up."""
    if seat.rating is None or seat.rating_after is None:
        return None
    return round(seat.rating_after) - round(seat.rating)
