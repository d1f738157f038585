"""Reviews for a running server to work on. `benchmarks.crowds` calls this in the site's shell."""

from time import monotonic, sleep

from django.db.models import Sum

from games.models import Game, Review
from games.reviews import queue

CHESS_GAMES = 2
LONGEST_S = 60


def ask_and_wait() -> None:
    """Imported games are the dearest, since each is first compared with the live ones."""
    finished = Game.objects.exclude(ended_at=None)
    for game in (*finished.filter(imported=True)[:CHESS_GAMES], finished.get(kind="backgammon")):
        Review.objects.create(game=game)
    give_up_at = monotonic() + LONGEST_S
    while queue.waiting().exists() and monotonic() < give_up_at:
        sleep(1)
    examined = Review.objects.aggregate(n=Sum("examined"))["n"]
    if not examined or Review.objects.filter(failures__gt=0).exists():
        raise SystemExit("The reviews did not run.")
    Review.objects.all().delete()
