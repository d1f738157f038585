from secrets import randbelow
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models.user import MAX_NAME_LENGTH
from accounts.per_request import once_a_request
from games.models import Seat
from games.rules import backgammon


@login_not_required
@require_safe
@never_cache
def way_back(request: HttpRequest) -> HttpResponse:
    """The banner afresh, for a page that is older than the visitor's game."""
    context = way_back_context(request, request.GET.get("shown", ""))
    return render(request, "parts/way_back.html", context)


def way_back_context(request: HttpRequest, shown_game_id: str) -> dict[str, Any]:
    elsewhere = seat_elsewhere(request, shown_game_id)
    return {
        "seat": seat_elsewhere(request),
        "shown_game_id": shown_game_id,
        "elsewhere": elsewhere is not None,
        "is_match": elsewhere is not None and elsewhere.game.kind == backgammon.KIND,
        "user": request.user,
    }


def seat_elsewhere(request: HttpRequest, shown_game_id: str | None = None) -> Seat | None:
    """The visitor's seat in a live game, unless this page shows it."""
    seat = _live_seat(request)
    return seat if seat and seat.game_id != shown_game_id else None


@once_a_request
def _live_seat(request: HttpRequest) -> Seat | None:
    seats = Seat.objects.filter(live=True).select_related("game")
    return seats.filter(user=request.user.pk).first() if request.user.pk else None


def guest_context() -> dict[str, Any]:
    """For templates/games/guest_name.html: a name for those who would rather not think of one."""
    name = _("Guest%d") % (1000 + randbelow(9000))
    return {"guest_name": name, "max_name_length": MAX_NAME_LENGTH}
