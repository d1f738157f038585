from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from accounts.models import User
from games.archive import standings
from games.archive.wording import SPEEDS
from games.views import phrases
from games.views.presence import presence_context
from games.views.profile import show_rating


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    def row(user: User, rank: int | None, **figures: object) -> dict[str, Any]:
        url = reverse("profile", args=[user.name])
        return {"name": user.name, "url": url, "own": user == request.user, "rank": rank, **figures}

    boards = []
    for pool, name in SPEEDS.items():
        rows = [
            row(
                rating.user,
                rank if rating.games >= standings.GAMES_FOR_A_RANK else None,
                games=rating.games,
                rating=show_rating(rating),
            )
            for rank, rating in enumerate(standings.leaders(pool), 1)
        ]
        if rows:
            boards.append({"pool": pool, "name": name, "rows": rows})
    context = {
        "phrases": phrases.PRESENCE,
        "games_for_a_rank": standings.GAMES_FOR_A_RANK,
        "boards": boards,
        "active": [
            row(tally.user, rank, won=tally.won, games=tally.won + tally.lost + tally.drawn)
            for rank, tally in enumerate(standings.most_active(), 1)
        ],
    }
    return render(request, "games/leaderboard.html", context | presence_context(request))
