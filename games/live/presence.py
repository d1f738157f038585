"""Who is online."""

from collections import deque
from typing import NamedTuple
from uuid import UUID, uuid4

from django.db import Error, transaction
from django.db.models import Exists, OuterRef

from accounts import sql
from accounts.models import User
from games.live import lobby
from games.models import Game, Heartbeat, Presence, Seat

GIVE_UP_AFTER_MS = 5_000


class Stay(NamedTuple):
    user_id: int
    kind: str
    watching: str | None = None  # a game's id


class Register:
    """One worker's rows in the Presence table. Only `forget` is safe off its writer thread."""

    def __init__(self) -> None:
        self.site = ""  # what this worker and the others on its database call themselves
        self._worker_id = uuid4()
        self._visits: dict[UUID, Stay] = {}
        self._forgotten: deque[UUID] = deque()
        self._in_doubt = False

    def beat(self, now_ms: int) -> None:
        """Keep this worker's people online, and take a dead worker's offline."""
        if not Heartbeat.objects.filter(pk=self._worker_id).update(at_ms=now_ms):
            # The first beat, or another worker wrongly gave this one up.
            site = Heartbeat.objects.values_list("site", flat=True).first() or uuid4()
            Heartbeat.objects.create(pk=self._worker_id, site=site, at_ms=now_ms)
            self.site = site.hex
            self._in_doubt = True
        while self._forgotten:
            self._visits.pop(self._forgotten.popleft(), None)
            self._in_doubt = True
        if self._in_doubt:
            self._rewrite()
        dead = Heartbeat.objects.filter(at_ms__lt=now_ms - GIVE_UP_AFTER_MS)
        if dead.exists():
            dead.delete()
            lobby.announce_change()

    def arrive(self, visits: dict[UUID, Stay]) -> None:
        """If this or its transaction fails, they must still `depart`: the rows may be there."""
        self._visits |= visits
        if rows := [(self._worker_id.hex, pk.hex, *stay[:2]) for pk, stay in visits.items()]:
            sql.write(*sql.insertion("games_presence (worker_id, visit, user_id, kind)", rows))
            lobby.announce_change()

    def watch(self, visit: UUID, game_id: str | None) -> int:
        """Returns how many are now watching that game."""
        self._visits[visit] = self._visits[visit]._replace(watching=game_id)
        try:
            Presence.objects.filter(visit=visit).update(watching_id=game_id)
        except Error:
            self._in_doubt = True  # the next beat that succeeds makes up for it
            raise
        lobby.announce_change()
        return Presence.objects.filter(watching_id=game_id).count() if game_id else 0

    def depart(self, visits: list[UUID]) -> set[UUID]:
        """Returns those whose users now have no socket of that kind, on any worker.

        If it fails, or cannot be called for want of a connection, `forget` them.
        """
        stays = {visit: self._visits[visit] for visit in visits if visit in self._visits}
        if not stays:
            return set()
        Presence.objects.filter(visit__in=stays).delete()
        lobby.announce_change()
        others = Presence.objects.filter(user__in=[stay.user_id for stay in stays.values()])
        present = set(others.values_list("user", "kind"))
        for visit in stays:
            del self._visits[visit]
        return {visit for visit, stay in stays.items() if (stay.user_id, stay.kind) not in present}

    def forget(self, visits: list[UUID]) -> None:
        """They go at the next beat that succeeds."""
        self._forgotten.extend(visits)

    def close(self) -> None:
        Heartbeat.objects.filter(pk=self._worker_id).delete()
        lobby.announce_change()

    def _rewrite(self) -> None:
        Presence.objects.filter(worker_id=self._worker_id).delete()
        user_ids = {stay.user_id for stay in self._visits.values()}
        existing = set(User.objects.filter(pk__in=user_ids).values_list("pk", flat=True))
        live = {pk: pk for pk in Game.objects.filter(ended_at=None).values_list("pk", flat=True)}
        Presence.objects.bulk_create(
            Presence(
                worker_id=self._worker_id,
                visit=visit,
                user_id=user_id,
                kind=kind,
                watching_id=live.get(watching or ""),
            )
            for visit, (user_id, kind, watching) in self._visits.items()
            if user_id in existing
        )
        transaction.on_commit(lambda: setattr(self, "_in_doubt", False))
        lobby.announce_change()


def is_present(user_id: int, kind: str) -> bool:
    """Whether they have a socket on which that kind of game can be played."""
    query = "SELECT 1 FROM games_presence WHERE user_id = %s AND kind = %s LIMIT 1"
    return bool(sql.rows(query, [user_id, kind]))


def forget_other_workers() -> None:
    """For a server that knows it is the only one: whoever is listed was left by a crash."""
    Heartbeat.objects.all().delete()


def absent_seats(game_ids: list[str] | None = None) -> list[tuple[str, int]]:
    """The game and seat of each player who has no socket, in those games or in any."""
    present = Presence.objects.filter(user_id=OuterRef("user_id"), kind=OuterRef("game__kind"))
    seats = Seat.objects.filter(~Exists(present), live=True, user__isnull=False)
    if game_ids is not None:
        seats = seats.filter(game__in=game_ids)
    return list(seats.values_list("game_id", "number"))
