from typing import Any, cast

import msgspec
from django.contrib.auth.decorators import login_required
from django.db.models import OuterRef, Subquery
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from accounts.models import User
from games.models import Seat
from games.models.game import is_game_id
from games.rules.chess import KIND
from games.rules.chess.events import Reason
from games.rules.chess.terms import Terms
from games.views import phrases
from games.views.game import COLORS
from games.views.presence import presence_context

PAGE_SIZE = 25
VERDICTS = {"won": _("Won"), "lost": _("Lost"), "drawn": _("Draw"), "": _("Void")}


@require_safe
@login_required
def my_games(request: HttpRequest) -> HttpResponse:
    """A page starts after a game, not at a number, so the last costs no more than the first."""
    seats = Seat.objects.filter(user=cast(User, request.user), live=False, game__kind=KIND)
    if before := request.GET.get("before"):
        if not is_game_id(before):
            raise Http404
        last = get_object_or_404(seats, game_id=before)
        seats = seats.filter(started_at__lte=last.started_at)
        seats = seats.exclude(started_at=last.started_at, pk__gte=last.pk)

    opposite = Seat.objects.filter(game=OuterRef("game")).exclude(pk=OuterRef("pk"))
    page = list(
        seats.select_related("game")
        .annotate(opponent=Subquery(opposite.values("user__name")))
        .order_by("-started_at", "-pk")[: PAGE_SIZE + 1]
    )
    context = {
        "phrases": phrases.PRESENCE,
        "rows": [_row(seat, seat.opponent) for seat in page[:PAGE_SIZE]],
        "older": page[PAGE_SIZE - 1].game_id if len(page) > PAGE_SIZE else None,
        "is_newest": not before,
    }
    return render(request, "games/my_games.html", context | presence_context(request))


def _row(seat: Seat, opponent: str) -> dict[str, Any]:
    return {
        "game": seat.game,
        "opponent": opponent,
        "color": COLORS[seat.number],
        "outcome": seat.outcome,
        "verdict": VERDICTS[seat.outcome],
        "reason": phrases.REASONS[Reason(seat.game.reason)],
        "terms": phrases.describe_terms(msgspec.convert(seat.game.terms, Terms)),
    }
