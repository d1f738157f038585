from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from games.archive import standings
from games.archive.visibility import viewer_of
from games.archive.wording import POOLS
from games.views import phrases
from games.views.profile import show_rating


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    def row(name: str, rank: int | None, **figures: object) -> dict[str, Any]:
        url = reverse("profile", args=[name])
        own = name == request.user.get_username()
        return {"name": name, "url": url, "own": own, "rank": rank, **figures}

    viewer = viewer_of(request)
    boards = []
    for pool, leaders in standings.leaders(viewer, POOLS).items():
        rows = [
            row(
                player,
                rank if rating.games >= standings.GAMES_FOR_A_RANK else None,
                games=rating.games,
                rating=show_rating(rating),
            )
            for rank, (player, rating) in enumerate(leaders, 1)
        ]
        if rows:
            boards.append({"pool": pool, "name": POOLS[pool], "rows": rows})
    context = {
        "phrases": phrases.PRESENCE,
        "games_for_a_rank": standings.GAMES_FOR_A_RANK,
        "boards": boards,
        "active": [
            row(regular.name, rank, won=regular.won, games=regular.games)
            for rank, regular in enumerate(standings.most_active(viewer), 1)
        ],
    }
    return render(request, "games/leaderboard.html", context)
