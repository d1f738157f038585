"""The private link. The page only shows a seek: accepting takes a click, and goes by socket."""

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts import access
from games.archive.visibility import viewer_of
from games.archive.wording import describe_terms
from games.live.presence import is_present
from games.live.pulse import read_play_time
from games.models import Invite
from games.rules import backgammon
from games.rules.chess.terms import Terms
from games.views import phrases
from games.views.presence import guest_context
from games.views.responses import absent
from games.views.seating import COLORS


@require_safe
def seek_page(request: HttpRequest, seek_id: str) -> HttpResponse:
    viewer = viewer_of(request)
    # The seek is read first, so that one taken this instant is found as a game.
    seeks = Invite.objects.filter(pk=seek_id, invitee=None).exclude(status=Invite.Status.ACCEPTED)
    seeks = seeks.exclude(access.strangers_to(viewer.role, "inviter"))
    seek = seeks.select_related("inviter").first()
    if viewer.games().filter(pk=seek_id).exists():
        return redirect("game", seek_id)
    if seek is None:
        return _closed(request, _("This link leads to no game"), status=404)
    if heading := _why_closed(seek):
        return _closed(request, heading, status=410)
    if seek.kind == backgammon.KIND:
        return redirect(reverse("backgammon", fragment=f"c={seek.pk}"))

    host = seek.inviter
    is_host = host.pk == request.user.pk
    color = None
    if seek.inviter_seat is not None:
        color = COLORS[seek.inviter_seat if is_host else 1 - seek.inviter_seat]
    terms = msgspec.convert(seek.terms, Terms)
    context = {
        "host": host,
        "is_host": is_host,
        "host_online": is_present(host.pk, seek.kind),
        "link": request.build_absolute_uri(request.path),
        "terms": describe_terms(terms),
        "details": _details(request, seek, color),
        "pieces": [f"{color} king"] if color else ["white pawn", "black pawn"],
        "phrases": phrases.SEEK,
        "data": {
            "seekId": seek.pk,
            "host": host.name,
            "isHost": is_host,
            "initialFen": terms.fen if terms.from_position else None,
            "color": color,
        },
    }
    context |= guest_context()
    return render(request, "games/seek.html", context)


def _why_closed(seek: Invite) -> str | None:
    name = seek.inviter.name
    if seek.inviter.display_only:
        name = _("%s (guest)") % name
    if seek.status == Invite.Status.BUSY:
        return _("%s has begun another game") % name
    if seek.status == Invite.Status.WITHDRAWN:
        return _("%s withdrew this invite") % name
    if seek.status != Invite.Status.OPEN or seek.expires_ms <= read_play_time():
        return _("This link has expired")
    return None


def _closed(request: HttpRequest, heading: str, *, status: int) -> HttpResponse:
    advice = _("Ask for a new link, or make one of your own on the home page.")
    if not request.user.is_authenticated:
        advice = _("If you have an account, sign in and open the link again. Or ask for a new one.")
    return absent(request, heading, advice, status)


def _details(request: HttpRequest, seek: Invite, color: str | None) -> list[str]:
    if not seek.rated:
        stakes = str(phrases.PRESENCE["casual"])
    elif seek.private and getattr(request.user, "is_guest", True):
        stakes = _("Casual, or rated if you sign in")
    else:
        stakes = str(phrases.PRESENCE["rated"])
    details = [stakes, str(phrases.PRESENCE[f"you_play_{color}"]) if color else _("Random colours")]
    if not seek.spectating:
        details.append(str(phrases.PRESENCE["no_spectators"]))
    return details
