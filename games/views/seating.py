"""Who may open a game's page, and whom it shows."""

from collections.abc import Iterable
from typing import NamedTuple

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from accounts.models import User
from games.archive.visibility import viewer_of
from games.models import Game, Seat

COLORS = ("white", "black")  # by seat


class Player(NamedTuple):
    name: str
    user: User | None  # None for the computer, and for a name in an imported game
    rating: str


def viewable_game(request: HttpRequest, game_id: str) -> tuple[Game, list[Seat]]:
    game = get_object_or_404(viewer_of(request).games(), pk=game_id)
    seats = list(game.seats.select_related("user").order_by("number"))
    require_viewable(request, game, seats)
    return game, seats


def require_viewable(request: HttpRequest, game: Game, seats: Iterable[Seat]) -> None:
    if not (game.spectating or game.ended_at or own_seat(request, seats) is not None):
        raise PermissionDenied(_("This game has no spectators. You can see it once it is over."))


def own_seat(request: HttpRequest, seats: Iterable[Seat]) -> int | None:
    return next((seat.number for seat in seats if seat.user == request.user), None)


def others(request: HttpRequest, seats: list[Seat]) -> list[User]:
    """The players whom this visitor could report or block."""
    people = [seat.user for seat in seats if seat.user and not seat.user.is_deleted]
    return [each for each in people if request.user.is_authenticated and each != request.user]
