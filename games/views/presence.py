from secrets import randbelow
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.models.user import MAX_NAME_LENGTH
from games.models import Seat
from games.rules import backgammon


def presence_context(request: HttpRequest, shown_game_id: str | None = None) -> dict[str, Any]:
    """For templates/games/presence.html: the visitor's live game, unless this page shows it."""
    own = None
    if request.user.is_authenticated:
        seats = Seat.objects.filter(user=request.user, live=True).exclude(game=shown_game_id)
        own = seats.values_list("game_id", "game__kind").first()
    game_id, kind = own or (None, None)
    return {"own_game_id": game_id, "own_game_is_match": kind == backgammon.KIND}


def guest_context() -> dict[str, Any]:
    """For templates/games/guest_name.html: a name for those who would rather not think of one."""
    name = _("Guest%d") % (1000 + randbelow(9000))
    return {"guest_name": name, "max_name_length": MAX_NAME_LENGTH}
