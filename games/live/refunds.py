"""Gives back the rating points that people lost to a cheat."""

from collections import Counter
from datetime import datetime
from typing import NamedTuple

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import moderation
from accounts.models import Deed, Note, User
from games.models import Rating, Refund, Seat

GAMES_A_TRANSACTION = 100


class Refunded(NamedTuple):
    games: int
    people: int

    def __str__(self) -> str:
        games = ngettext("%d game", "%d games", self.games) % self.games
        people = ngettext("%d person", "%d people", self.people) % self.people
        return _("%(games)s, to %(people)s") % {"games": games, "people": people}


def losses_to(cheat: User, since: datetime | None) -> QuerySet[Seat]:
    """In every finished game, of either kind, that has not been refunded already."""
    played = Seat.objects.filter(user=cheat)
    if since:
        played = played.filter(started_at__gte=since)
    return Seat.objects.filter(
        game__in=played.values("game"), rating_after__lt=F("rating"), refund=None
    ).exclude(user=cheat)


def refund(cheat: User, *, since: datetime | None = None, by: User | None = None) -> Refunded:
    """Only an admin gives points back to themselves."""
    losses = losses_to(cheat, since)
    if by and not by.is_superuser:
        losses = losses.exclude(user=by)
    games = people = 0
    for victim in User.objects.filter(pk__in=losses.values("user"), is_deleted=False):
        points: list[float] = []
        while more := _give_back(victim, losses.filter(user=victim)):
            points += more
        if points:
            text = _("Rating points that you lost to a cheat have been given back: %d.")
            moderation.tell(victim, Note.Kind.REFUND, text % max(1, round(sum(points))))
            games, people = games + len(points), people + 1
    refunded = Refunded(games, people)
    Deed.log(by, Deed.Action.REFUND, cheat, str(refunded))
    return refunded


@transaction.atomic
def _give_back(victim: User, losses: QuerySet[Seat]) -> list[float]:
    ratings = Rating.objects.filter(user=victim)
    # Locked before the losses are read, so that of two moderators the second finds none.
    list(ratings.order_by("pk").select_for_update().values_list("pk"))
    columns = ("pk", "game__kind", "game__pool", F("rating") - F("rating_after"))
    rows = list(losses.values_list(*columns)[:GAMES_A_TRANSACTION])
    Refund.objects.bulk_create(
        Refund(seat_id=seat, user=victim, points=points) for seat, _kind, _pool, points in rows
    )
    owed: Counter[tuple[str, str]] = Counter()
    for _seat, kind, pool, points in rows:
        owed[kind, pool] += points
    for (kind, pool), points in owed.items():
        ratings.filter(kind=kind, pool=pool).update(value=F("value") + points)
    return [row[-1] for row in rows]
