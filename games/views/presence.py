from secrets import randbelow
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.models.user import MAX_NAME_LENGTH
from games.models import Seat


def seat_elsewhere(request: HttpRequest, shown_game_id: str | None = None) -> Seat | None:
    """The visitor's seat in a live game, unless this page shows it. Read once a request."""
    if "live_seat" not in vars(request):
        seats = Seat.objects.filter(live=True).select_related("game")
        user = request.user
        vars(request)["live_seat"] = user.pk and seats.filter(user=user.pk).first()
    seat: Seat | None = vars(request)["live_seat"]
    return seat if seat and seat.game_id != shown_game_id else None


def guest_context() -> dict[str, Any]:
    """For templates/games/guest_name.html: a name for those who would rather not think of one."""
    name = _("Guest%d") % (1000 + randbelow(9000))
    return {"guest_name": name, "max_name_length": MAX_NAME_LENGTH}
