"""The backgammon lobby, and what it needs that the socket's protocol has no message for."""

from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.archive.search import with_seats
from games.archive.visibility import viewer_of
from games.live.pulse import read_play_time
from games.models import Game, Invite
from games.models.game import is_game_id
from games.rules.backgammon import KIND
from games.rules.backgammon.terms import CLOCKS, FORMATS, MAX_AUTO_DOUBLES, Terms
from games.views import backgammon_phrases
from games.views.presence import guest_context, seat_elsewhere

COMMON_TERMS = (
    *(Terms(length, "standard") for length in (1, 3, 5, 7)),
    *(Terms(length, "speed") for length in (1, 3, 5)),
)
MOST_MATCHES_LISTED = 20


@require_safe
def lobby(request: HttpRequest) -> HttpResponse:
    """The seeks are not here: they come by socket."""
    context = {
        "phrases": backgammon_phrases.LOBBY,
        "common_terms": [(terms, _clock_name(terms.clock)) for terms in COMMON_TERMS],
        "lengths": list(FORMATS),
        "clocks": [(mode, _clock_name(mode), _clock_details(mode)) for mode in CLOCKS],
        "auto_doubles": range(MAX_AUTO_DOUBLES + 1),
        "usual": Terms(),
        "playing": _playing(request),
    }
    return render(request, "games/backgammon.html", context | guest_context())


@require_safe
@never_cache
def live_matches(request: HttpRequest) -> JsonResponse:
    return JsonResponse(_playing(request))


@require_safe
@never_cache
def linked_seek(request: HttpRequest) -> JsonResponse:
    """What a private link leads to. Its id is in a fragment, which the lobby's view never sees."""
    seek_id = request.GET.get("id", "")
    viewer = viewer_of(request)
    seeks = Invite.objects.with_id(seek_id).open().filter(viewer.sees_user("inviter"))
    seeks = seeks.filter(kind=KIND, invitee=None, expires_ms__gt=read_play_time())
    if seek := seeks.select_related("inviter").first():
        terms = msgspec.convert(seek.terms, Terms)
        shown = {
            "host": seek.inviter.name,
            "own": seek.inviter_id == viewer.user_id,
            "label": terms.label,
            "terms": msgspec.to_builtins(terms) | {"rated": seek.rated},
        }
        return JsonResponse({"seek": shown})
    match = viewer.games().filter(pk=seek_id).first() if is_game_id(seek_id) else None
    return JsonResponse({"match": match.get_absolute_url()} if match else {})


def _playing(request: HttpRequest) -> dict[str, Any]:
    own = seat_elsewhere(request)
    matches = viewer_of(request).games().filter(kind=KIND, ended_at=None, spectating=True)
    matches = with_seats(matches.order_by("-started_at"))
    return {
        "ownGameId": own and own.game_id,
        "matches": [_describe(match) for match in matches[:MOST_MATCHES_LISTED]],
    }


def _describe(match: Game) -> dict[str, Any]:
    terms = msgspec.convert(match.terms, Terms)
    return {
        "id": match.pk,
        "label": terms.label,
        "clock": terms.clock,
        "rated": match.rated,
        "players": [
            {"name": seat.player_name, "rating": seat.rating and round(seat.rating)}
            for seat in match.seats.all()
        ],
    }


def _clock_name(mode: str) -> str:
    return str(backgammon_phrases.LOBBY[f"clock_{mode}"])


def _clock_details(mode: str) -> str:
    if (seconds := CLOCKS[mode]) is None:
        return ""
    delay_s, reserve_s = seconds
    details = _("%(reserve)d\u00a0s a point, %(delay)d\u00a0s\u00a0delay")
    return details % {"reserve": reserve_s, "delay": delay_s}
