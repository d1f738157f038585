"""Finding games, newest first.

A page starts after a game, not at a number, so the last page costs no more than the first.
"""

from dataclasses import dataclass
from datetime import date, datetime, time
from typing import Any, TypeVar

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games.archive.visibility import Viewer
from games.models import Game, Seat
from games.rules import backgammon, chess
from games.rules.backgammon.events import NoResult
from games.rules.chess.events import Reason

ABORTED = sorted({Reason.ABORTED, *NoResult})
MAY_HAVE_NO_RESULT = [*ABORTED, Reason.ABANDONED, Reason.IMPORTED]

Row = TypeVar("Row", Game, Seat)


@dataclass(frozen=True)
class Search:
    viewer: Viewer
    player: User | None = None
    opponent: User | None = None  # of `player`
    imported_name: str = ""  # part of a name in a file, which is nobody's here
    result: str = ""  # white, black, drawn or none; with a player or a name, also won or lost
    kind: str = ""
    speed: str = ""
    since: date | None = None
    until: date | None = None
    imported: bool | None = None
    imported_by: User | None = None

    @property
    def pool(self) -> str:
        """That of all the games sought, if they have but one, for there is an index of pools."""
        return backgammon.POOL if self.kind == backgammon.KIND else self.speed


def find(search: Search, limit: int, before: Game | None = None) -> list[Game]:
    """Three queries. The games come with their seats, in order, and the seats with their users."""
    if search.player or search.imported_name:
        # The name may be on both sides of an imported game.
        seats = _newest(_seats(search), "game_id", search, before)[: 2 * limit]
        ids = list(dict.fromkeys(seats))[:limit]
    else:
        ids = list(_newest(_games(search), "id", search, before)[:limit])
    found = with_seats(Game.objects.all()).in_bulk(ids)
    return [found[pk] for pk in ids if pk in found]


def with_seats(games: QuerySet[Game]) -> QuerySet[Game]:
    seats = Seat.objects.select_related("user").order_by("number")
    return games.prefetch_related(Prefetch("seats", seats))


def may_be_in(pool: str) -> Exists:
    """For seats: passes over most games in other pools by index, without reading them."""
    return Exists(Game.objects.filter(pool=pool, started_at=OuterRef("started_at")))


def _games(search: Search) -> QuerySet[Game]:
    games = search.viewer.games().filter(_game_filter(search, ""))
    games = games.filter(search.viewer.sees_user("begun_by"))  # only for speed
    if search.result in ("white", "black"):
        return games.filter(winner=int(search.result == "black"))
    seats = Seat.objects.filter(game=OuterRef("pk"), number=0)
    if search.result == "drawn":
        games = games.filter(winner=None)
        return games.filter(Exists(seats.filter(outcome="drawn")))
    if search.result == "none":
        games = games.filter(winner=None, reason__in=MAY_HAVE_NO_RESULT)
        return games.filter(Exists(seats.filter(outcome="")))
    return games


def _seats(search: Search) -> QuerySet[Seat]:
    seats = Seat.objects.filter(_game_filter(search, "game__"), user=search.player)
    if search.pool:
        seats = seats.filter(may_be_in(search.pool))
    if search.opponent:
        opposite = Seat.objects.filter(
            user=search.opponent, started_at=OuterRef("started_at"), game=OuterRef("game")
        )
        seats = seats.filter(Exists(opposite))
    # After those, since SQLite asks subqueries in the order given and these cost more.
    if search.imported_name:
        # Such a game has no players to ask about, and asking makes PostgreSQL's plan a slow one.
        seen = search.viewer.reads_from("game__imported_by")
        seats = seats.filter(seen, name__icontains=search.imported_name)
    else:
        seats = seats.filter(search.viewer.sees_players_seat())
    if search.result in ("white", "black"):
        winner = int(search.result == "black")
        return seats.filter(Q(number=winner, outcome="won") | Q(number=1 - winner, outcome="lost"))
    if search.result == "none":
        return seats.filter(outcome="", live=False)
    return seats.filter(outcome=search.result) if search.result else seats


def _game_filter(search: Search, prefix: str) -> Q:
    def where(**conditions: Any) -> Q:
        return Q(**{prefix + name: value for name, value in conditions.items()})

    found = where(spectating=True) | where(ended_at__isnull=False)
    if search.result != "none":
        found &= ~where(reason__in=ABORTED)
    if search.kind == chess.KIND or search.result in ("white", "black"):
        found &= where(kind=chess.KIND)
    if search.pool:
        found &= where(pool=search.pool)
    if search.imported is not None:
        found &= where(imported=search.imported)
    if search.imported_by:
        found &= where(imported_by=search.imported_by)
    return found


def _newest(
    rows: QuerySet[Row], game_id: str, search: Search, before: Game | None
) -> QuerySet[Row, str]:
    zone = timezone.get_current_timezone()
    # The calendar's two ends exclude nothing, and overflow in some zones.
    if search.since and search.since > date.min:
        rows = rows.filter(started_at__gte=datetime.combine(search.since, time.min, zone))
    if search.until and search.until < date.max:
        rows = rows.filter(started_at__lte=datetime.combine(search.until, time.max, zone))
    if before:
        rows = rows.filter(started_at__lte=before.started_at)
        rows = rows.exclude(started_at=before.started_at, **{f"{game_id}__gte": before.pk})
    return rows.order_by("-started_at", f"-{game_id}").values_list(game_id, flat=True)
