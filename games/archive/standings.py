"""A player's record, and the leaderboards. Imported games have no users, so they count in none."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, Exists, F, OuterRef, Q, Sum

from accounts.models import User
from games.archive.search import may_be_in
from games.archive.visibility import Viewer
from games.live.cards import Score
from games.models import Rating, Seat, Tally

GRAPH_GAMES = 100
RIVALS = 5
RIVALS_FROM_GAMES = 500
LEADERS = 25
GAMES_FOR_A_RANK = 5


class Rival(NamedTuple):
    name: str
    score: Score


class Regular(NamedTuple):
    name: str
    won: int
    games: int


def scores_of(player: User) -> dict[str, Score]:
    """By kind of game."""
    tallies = Tally.objects.filter(user=player).values_list("kind", *Score._fields)
    return {kind: Score(*score) for kind, *score in tallies if any(score)}


def head_to_head(player: User, opponent: User) -> dict[str, Score]:
    """From the player's side, by kind of game."""
    # With the time as well as the game, each side is read from its own stretch of one index.
    opposite = Seat.objects.filter(
        user=opponent, started_at=OuterRef("started_at"), game=OuterRef("game")
    )
    seats = Seat.objects.filter(Exists(opposite), user=player).values("game__kind")
    counts = seats.annotate(**{o: Count("pk", filter=Q(outcome=o)) for o in Score._fields})
    rows = counts.values_list("game__kind", *Score._fields)
    return {kind: Score(*score) for kind, *score in rows if any(score)}


def rivals(viewer: Viewer, player: User) -> list[Rival]:
    """The accounts met most in the player's latest games, with the score in those games."""
    seats = Seat.objects.filter(user=player).order_by("-started_at")
    # Read first: given a subquery, PostgreSQL would go through every seat on the site.
    latest = list(seats.values_list("game", flat=True)[:RIVALS_FROM_GAMES])
    opposite = Seat.objects.filter(game__in=latest)
    counts = (
        opposite.filter(_listed(viewer))
        .exclude(user=player)
        .exclude(outcome="")
        .values("user")
        .annotate(
            games=Count("pk"),
            won=Count("pk", filter=Q(outcome="lost")),
            lost=Count("pk", filter=Q(outcome="won")),
            drawn=Count("pk", filter=Q(outcome="drawn")),
        )
        .order_by("-games", "user")
    )
    return [
        Rival(name, Score(*score))
        for name, *score in counts.values_list("user__name", *Score._fields)[:RIVALS]
    ]


def history(rating: Rating) -> list[tuple[datetime, float]]:
    """The rating before the first of its latest games, and after each."""
    seats = Seat.objects.filter(may_be_in(rating.pool), user=rating.user_id)
    seats = seats.filter(game__pool=rating.pool, rating_after__isnull=False)
    seats = seats.order_by("-started_at")
    # Asking for no more than there are lets the search stop at the oldest.
    count = min(rating.games, GRAPH_GAMES)
    rows = list(seats.values_list("started_at", "rating", "rating_after")[:count])[::-1]
    points = [(at, before) for at, before, _after in rows[:1]]
    points += [(at, after) for at, _before, after in rows]
    return [(at, value) for at, value in points if value is not None]


def leaders(viewer: Viewer, pools: Iterable[str]) -> dict[str, list[tuple[str, Rating]]]:
    """By rating, except that someone with only a game or two cannot be top by luck."""
    ratings = Rating.objects.filter(_listed(viewer)).annotate(name=F("user__name"))
    # Asked for apart, so that each list is read from the top of an index and nothing is sorted.
    ratings = ratings.order_by("-value", "user__name_key")
    ranked = ratings.filter(games__gte=GAMES_FOR_A_RANK)
    unranked = ratings.filter(games__gt=0, games__lt=GAMES_FOR_A_RANK)

    def top(pool: str) -> list[tuple[str, Rating]]:
        found = [*ranked.filter(pool=pool)[:LEADERS], *unranked.filter(pool=pool)[:LEADERS]]
        return [(vars(rating)["name"], rating) for rating in found[:LEADERS]]

    return {pool: top(pool) for pool in pools}


def most_active(viewer: Viewer) -> list[Regular]:
    """In both kinds of game together."""
    totals = Tally.objects.filter(_listed(viewer)).values("user__name", "user__name_key")
    totals = totals.annotate(wins=Sum("won"), games=Sum(F("won") + F("lost") + F("drawn")))
    totals = totals.filter(games__gt=0).order_by("-games", "-wins", "user__name_key")
    return [Regular(*row) for row in totals.values_list("user__name", "wins", "games")[:LEADERS]]


def _listed(viewer: Viewer) -> Q:
    return Q(user__is_guest=False, user__is_active=True) & viewer.sees_user("user")
