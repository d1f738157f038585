from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.models import User
from games.archive import standings
from games.archive.search import Search, find
from games.archive.wording import SPEEDS
from games.models import Rating
from games.rules.chess import KIND
from games.views import phrases
from games.views.archive_rows import describe
from games.views.presence import presence_context
from games.views.profile_graph import plot

RECENT_GAMES = 10


@require_safe
def profile(request: HttpRequest, name: str) -> HttpResponse:
    player = get_object_or_404(User.objects.named(name), is_guest=False)
    ratings = {rating.pool: rating for rating in player.ratings.filter(kind=KIND)}
    most_played = max(ratings.values(), key=lambda rating: rating.games, default=None)
    shown = ratings.get(request.GET.get("speed", ""), most_played)
    score = standings.score_of(player)
    context: dict[str, Any] = {
        "phrases": phrases.PRESENCE,
        "player": player,
        "speeds": [_speed(pool, ratings.get(pool)) for pool in SPEEDS],
        "score": score,
        "rivals": standings.rivals(player),
        "rivals_are_recent": sum(score) > standings.RIVALS_FROM_GAMES,
        "rows": [describe(game, player) for game in find(Search(player=player), RECENT_GAMES)],
    }
    if shown:
        graph = plot(standings.history(shown))
        context |= {"shown": shown.pool, "shown_name": SPEEDS[shown.pool], "graph": graph}
    if isinstance(request.user, User) and request.user != player:
        yours = standings.head_to_head(request.user, player)
        context["your_score"] = yours if any(yours) else None
    return render(request, "games/profile.html", context | presence_context(request))


def show_rating(rating: Rating) -> str:
    now = rating.now()
    if not now.provisional:
        return str(round(now.value))
    return format_html(
        '{}<span class="provisional" role="img" aria-label="{word}" title="{word}">?</span>',
        round(now.value),
        word=_("provisional"),
    )


def _speed(pool: str, rating: Rating | None) -> dict[str, Any]:
    speed = {"pool": pool, "name": SPEEDS[pool]}
    return {**speed, "rating": show_rating(rating), "games": rating.games} if rating else speed
