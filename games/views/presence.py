from secrets import randbelow
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.models.user import MAX_NAME_LENGTH
from games.models import Seat


def presence_context(request: HttpRequest, shown_game_id: str | None = None) -> dict[str, Any]:
    """For templates/games/presence.html: the visitor's live game, unless this page shows it."""
    own_game_id = None
    if request.user.is_authenticated:
        seats = Seat.objects.filter(user=request.user, live=True)
        own_game_id = seats.values_list("game_id", flat=True).first()
    return {"own_game_id": None if own_game_id == shown_game_id else own_game_id}


def guest_context() -> dict[str, Any]:
    """For templates/games/guest_name.html: a name for those who would rather not think of one."""
    name = _("Guest%d") % (1000 + randbelow(9000))
    return {"guest_name": name, "max_name_length": MAX_NAME_LENGTH}
