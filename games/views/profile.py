from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from django_stubs_ext import StrPromise

from accounts import access
from accounts.models import User
from games.archive import standings
from games.archive.search import Search, find
from games.archive.visibility import Viewer, viewer_of
from games.archive.wording import KINDS, POOLS, SPEEDS
from games.live.cards import Score
from games.models import Rating
from games.rules import chess
from games.views import phrases
from games.views.archive_rows import describe
from games.views.profile_graph import plot

RECENT_GAMES = 10


@require_safe
def profile(request: HttpRequest, name: str) -> HttpResponse:
    viewer = viewer_of(request)
    player = get_object_or_404(viewer.named(name), is_guest=False)
    ratings = {rating.pool: rating for rating in player.ratings.all()}
    most_played = max(ratings.values(), key=lambda rating: rating.games, default=None)
    shown = ratings.get(request.GET.get("rating", ""), most_played)
    scores = standings.scores_of(player)
    context: dict[str, Any] = {
        "phrases": phrases.PRESENCE,
        "player": player,
        "may_challenge": _may_challenge(viewer, player),
        "pools": [_pool(pool, ratings.get(pool)) for pool in POOLS],
        "scores": _by_kind(scores),
        "has_pgn": chess.KIND in scores,
        "rivals": standings.rivals(viewer, player),
        "rivals_are_recent": sum(map(sum, scores.values())) > standings.RIVALS_FROM_GAMES,
        "rows": [describe(game, player) for game in find(Search(viewer, player), RECENT_GAMES)],
    }
    if shown:
        graph = plot(standings.history(shown))
        context |= {"shown": shown.pool, "shown_name": POOLS[shown.pool], "graph": graph}
    if isinstance(request.user, User) and request.user != player:
        context["your_scores"] = _by_kind(standings.head_to_head(request.user, player))
    return render(request, "games/profile.html", context)


def show_rating(rating: Rating) -> str:
    now = rating.now()
    if not now.provisional:
        return str(round(now.value))
    return format_html(
        '{}<span class="provisional" role="img" aria-label="{word}" title="{word}">?</span>',
        round(now.value),
        word=_("provisional"),
    )


def _may_challenge(viewer: Viewer, player: User) -> bool:
    """Blocks aside, since the button's absence would tell a person that they are blocked."""
    is_other = player.is_active and player.pk != viewer.user_id
    return is_other and access.may_meet(viewer.role, access.role_of(player))


def _pool(pool: str, rating: Rating | None) -> dict[str, Any]:
    cell = {"pool": pool, "name": POOLS[pool], "is_speed": pool in SPEEDS}
    return {**cell, "rating": show_rating(rating), "games": rating.games} if rating else cell


def _by_kind(scores: dict[str, Score]) -> list[tuple[str, StrPromise, Score]]:
    return [(kind, name, scores[kind]) for kind, name in KINDS.items() if kind in scores]
