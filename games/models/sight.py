"""A game is seen by its players, and by whoever may see them both.

An imported game's tags are free text, so it is seen by whoever may read what its importer writes.
"""

from django.db.models import Exists, OuterRef, Q, Subquery, Value
from django.db.models.functions import Coalesce

from accounts import access
from games.models.game import Seat


def games_seen_by(viewer: access.Role, viewer_id: int | None) -> Q:
    return _seen(viewer, viewer_id, "pk", ~access.unread_by(viewer, viewer_id, "imported_by"))


def seats_seen_by(viewer: access.Role, viewer_id: int | None) -> Q:
    """Only for seats that have a user, whose games have no importer.

    Asking about one would have PostgreSQL read every game to list a player's older ones.
    """
    return _seen(viewer, viewer_id, "game", Q())


def _seen(viewer: access.Role, viewer_id: int | None, game: str, readable: Q) -> Q:
    seats = Seat.objects.filter(game=OuterRef(game))
    hidden = seats.filter(access.hidden_from(viewer, "user")).values_list(Value(True))
    # Not Exists, for which PostgreSQL may read every pupil's seats to list a page of games.
    seen = ~Q(Coalesce(Subquery(hidden[:1]), False)) & readable
    return seen | Q(Exists(seats.filter(user=viewer_id))) if viewer_id else seen
