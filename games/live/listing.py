"""Reading a lobby's lists, once for everybody, and cutting them down for each audience."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.db.models import Max, Q, QuerySet
from msgspec import Struct

from accounts import access
from accounts.access import Role
from accounts.models import Pupil, User
from games.live.cards import GameCard, Person, SeekCard, game_cards, people, seek_cards
from games.live.permits import Permit
from games.models import Game, Invite, Presence, Seat

MAX_PEOPLE = 200
MAX_GAMES = 100
MAX_SEEKS = 100


class Snapshot(Struct, frozen=True):
    """The lists as one audience sees them."""

    people: dict[int, Person]  # in order of name
    games: list[GameCard]
    seeks: list[SeekCard]
    online: int
    playing: int
    rendered: dict[Any, Any]  # for protocols to encode it once


class Audience(NamedTuple):
    role: Role
    apart: frozenset[int]


class Listing(Struct, frozen=True):
    """Enough of each list, newest first, to fill it for any audience."""

    people: dict[int, Person] = {}
    games: list[GameCard] = []
    seeks: list[SeekCard] = []
    online: int = 0
    playing: int = 0
    snapshots: dict[Audience, Snapshot] = {}

    def seen_with(self, permit: Permit) -> Snapshot:
        if permit.finishing:
            return Snapshot({}, [], [], self.online, self.playing, {})
        apart = permit.apart
        if apart:  # a block of someone who is not listed makes no audience of its own
            apart &= self.people.keys() | {seek.seeker.id for seek in self.seeks}
        audience = Audience(permit.role, apart)
        if audience not in self.snapshots:
            self.snapshots[audience] = self._cut_down(permit)
        return self.snapshots[audience]

    def _cut_down(self, permit: Permit) -> Snapshot:
        met = [each for each in self.people.values() if permit.meets(each.id, each.role)]
        by_name = sorted(met[:MAX_PEOPLE], key=lambda person: person.name.casefold())
        games = [
            card
            for card in self.games
            if all(access.may_see(permit.role, player.role) for player in card.players)
        ]
        seeks = [seek for seek in self.seeks if permit.meets(seek.seeker.id, seek.seeker.role)]
        return Snapshot(
            people={person.id: person for person in by_name},
            games=games[:MAX_GAMES],
            seeks=seeks[:MAX_SEEKS],
            online=self.online,
            playing=self.playing,
            rendered={},
        )


def read(kind: str) -> Listing:
    present = Presence.objects.filter(kind=kind)
    arrivals = present.values("user_id").annotate(arrival=Max("pk")).order_by("-arrival")
    live = Game.objects.filter(kind=kind, ended_at=None)
    # Cheaper than counting people's seats, each of which would have its game looked up.
    bots = Seat.objects.filter(live=True, user=None, game__kind=kind)
    games = live.filter(spectating=True).order_by("-started_at")
    seeks = Invite.objects.listed_seeks().filter(kind=kind).order_by("-created_at")

    def played_by(users: QuerySet[User]) -> Q:
        return Q(pk__in=Seat.objects.filter(live=True, user__in=users).values("game"))

    rows = _enough(arrivals, MAX_PEOPLE, lambda users: Q(user__in=users), "user_id")
    user_ids = [row["user_id"] for row in rows]
    found = people(user_ids)
    online = {pk: found[pk] for pk in user_ids if pk in found and found[pk].online}
    return Listing(
        people=online,
        games=game_cards(_enough(games, MAX_GAMES, played_by)),
        seeks=seek_cards(_enough(seeks, MAX_SEEKS, lambda users: Q(inviter__in=users))),
        online=len(online) if len(user_ids) < MAX_PEOPLE else arrivals.count(),
        playing=max(0, 2 * live.count() - bots.count()),  # a game may start between the two
    )


def _enough(
    rows: QuerySet[Any, Any], cap: int, involving: Callable[[QuerySet[User]], Q], key: str = "pk"
) -> list[Any]:
    """Rows that include every audience's first `cap`, so that no crowd hides a class from itself.

    Apart from those of pupils, teachers and staff, an audience sees all rows, none, or all but
    those of guests with free names.
    """
    newest = list(rows[:cap])
    if len(newest) < cap or not Pupil.objects.exists():
        return newest
    wanted = involving(access.school_people())
    others = rows.exclude(wanted)
    for some in others, others.exclude(involving(User.objects.filter(display_only=True))):
        wanted |= Q(**{f"{key}__in": list(some.values_list(key, flat=True)[:cap])})
    return list(rows.filter(wanted))
