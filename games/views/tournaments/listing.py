from typing import Any

from django.core.paginator import Paginator
from django.db.models import F, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.archive.visibility import Viewer, viewer_of
from games.models import Entrant, Tournament
from games.models.counting import count_of
from games.tournaments import rights
from games.views import phrases
from games.views.tournaments import wording
from games.views.tournaments.sight import known_to

MOST_CURRENT = 100
ON_THE_HOME_PAGE = 4
FINISHED_A_PAGE = 20
State = Tournament.State


@require_safe
def tournaments(request: HttpRequest) -> HttpResponse:
    viewer = viewer_of(request)
    current = current_events(viewer, MOST_CURRENT)
    # Staff can still find a cancelled one in the admin, and its players have its address.
    finished = known_to(viewer).filter(state=State.FINISHED).order_by("-ended_at", "pk")
    page = Paginator(finished, FINISHED_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "phrases": phrases.PRESENCE,
        "running": [row for row in current if row["tournament"].state == State.RUNNING],
        "upcoming": [row for row in current if row["tournament"].state == State.OPEN],
        "finished": _rows(page.object_list, viewer),
        "page": page,
        "may_create": not request.user.is_authenticated or rights.audiences_for(request.user),
    }
    return render(request, "tournaments/list.html", context)


def current_events(viewer: Viewer, limit: int = ON_THE_HOME_PAGE) -> list[dict[str, Any]]:
    """Those in progress, and then those to come, soonest first. One query."""
    unfinished = known_to(viewer).filter(state__in=[State.RUNNING, State.OPEN])
    order = (F("started_at").desc(nulls_last=True), F("starts_at").asc(nulls_last=True))
    return _rows(unfinished.order_by(*order, "-created_at")[:limit], viewer)


def _rows(events: Any, viewer: Viewer) -> list[dict[str, Any]]:
    playing = Entrant.objects.filter(tournament=OuterRef("pk"), status=Entrant.Status.PLAYING)
    counted = events.select_related("classroom").annotate(
        players=count_of(playing), joined=count_of(playing.filter(user__in=[viewer.user_id]))
    )
    return [
        {"tournament": each, "summary": wording.summary(each), "progress": wording.progress(each)}
        for each in counted
    ]
