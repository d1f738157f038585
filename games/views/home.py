from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from games.archive.visibility import viewer_of
from games.views import phrases
from games.views.presence import guest_context
from games.views.tournaments.listing import current_events

COMMON_CLOCKS = {
    "1+0": _("Bullet"),
    "2+1": _("Bullet"),
    "3+0": _("Blitz"),
    "3+2": _("Blitz"),
    "5+0": _("Blitz"),
    "5+3": _("Blitz"),
    "10+0": _("Rapid"),
    "10+5": _("Rapid"),
    "15+10": _("Rapid"),
    "30+0": _("Classical"),
    "30+20": _("Classical"),
}
USUAL_CLOCK = "10+5"


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    """The lists, seeks and invites are not here: they come by socket."""
    context = {
        "phrases": phrases.HOME,
        "common_clocks": COMMON_CLOCKS,
        "usual_clock": USUAL_CLOCK,
        "events": current_events(viewer_of(request)),
    }
    return render(request, "games/home.html", context | guest_context())
