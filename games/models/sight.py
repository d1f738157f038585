"""A game is seen by its players, and by whoever may see them both.

An imported game's tags are free text, so it is seen by whoever may read what its importer writes.
"""

from django.db.models import Exists, OuterRef, Q, Subquery, Value
from django.db.models.functions import Coalesce

from accounts import access
from games.models.game import Seat


def games_seen_by(viewer: access.Role, viewer_id: int | None, game: str = "pk") -> Q:
    """Rows whose field `game` is such a game."""
    seats = Seat.objects.filter(game=OuterRef(game))
    hidden = seats.filter(access.hidden_from(viewer, "user")).values_list(Value(True))
    # Not Exists, for which PostgreSQL may read every pupil's seats to list a page of games.
    seen = ~Q(Coalesce(Subquery(hidden[:1]), False))
    importer = "imported_by" if game == "pk" else f"{game}__imported_by"
    seen &= ~access.unread_by(viewer, viewer_id, importer)
    return seen | Q(Exists(seats.filter(user=viewer_id))) if viewer_id else seen
