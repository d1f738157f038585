"""Asking for a game's review, and following it."""

from typing import Any

import msgspec
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.models import User
from games.models import Game, Review
from games.reviews import asking, queue
from games.rules.game import Refusal
from games.views.seating import viewable_game


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def review(request: HttpRequest, game_id: str) -> HttpResponse:
    """A POST asks for it. Either way the answer is how it stands."""
    game, _seats = viewable_game(request, game_id)
    if request.method == "POST":
        try:
            if not isinstance(request.user, User):
                raise Refusal(_("Sign in to ask for a review."))
            asking.ask(game, request.user, request.META["REMOTE_ADDR"])
        except Refusal as refusal:
            return _json({"state": "refused", "message": str(refusal)}, status=403)
    elif not game.ended_at:
        raise Http404
    return _json(_standing(game))


def _standing(game: Game) -> dict[str, Any]:
    found = Review.objects.filter(pk=game.pk).first()
    if found is None:
        return {"state": "none"}
    if found.state == Review.State.DONE:
        return {"state": found.state, "report": msgspec.Raw(found.text)}
    progress = {"examined": found.examined, "total": found.total}
    return {"state": found.state, "message": _message(found), **progress}


def _message(review: Review) -> str:
    match review.hitch:
        case Review.Hitch.EMPTY:
            return _("This game has no moves to review.")
        case Review.Hitch.ENGINE:
            return _("The engine failed %d times, so the review was given up.") % review.failures
        case Review.Hitch.IN_PLAY:
            return _("A game in progress has a position from this one. The review waits for it.")
    if review.lease:
        return _("Reviewing…")
    if ahead := queue.ahead_of(review):
        return _("Waiting: number %d in the queue.") % (ahead + 1)
    return _("Waiting for the engine…")


def _json(content: dict[str, Any], status: int = 200) -> HttpResponse:
    return HttpResponse(msgspec.json.encode(content), "application/json", status)
