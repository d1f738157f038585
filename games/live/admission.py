"""Turns a socket's credentials into someone who is online."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from time import monotonic
from typing import NamedTuple
from uuid import UUID

from channels.db import database_sync_to_async
from django.core.exceptions import ValidationError
from django.db import Error, transaction
from msgspec import Struct

from accounts import address_bans, identity, joining
from accounts.models import Policy, User
from games.live import invites, moderating, news
from games.live.cards import Person
from games.live.database import guarded
from games.live.permits import Facts, Permit
from games.live.presence import Register, Stay, is_present
from games.models import Seat

Identify = Callable[[], identity.Identity]
Recognise = Callable[[], identity.Identity | None]

IDENTIFYING_S = 0.005  # moves wait meanwhile

_password_checks = ThreadPoolExecutor(max_workers=2, thread_name_prefix="login")


class Arrival(NamedTuple):
    identify: Identify
    visit: UUID
    kind: str
    address: str
    exclusive: bool  # it ends the user's earlier sockets of its kind


class Entry(Struct, frozen=True):
    """All that a socket needs which only watches."""

    permit: Permit
    sign_in: str
    newest_notice_id: int  # news up to here was for earlier sockets


class Admission(Entry, frozen=True):
    person: Person
    new_token: str | None
    invites: list[news.Invited | news.Sought]
    notes: list[news.Told]


async def check_password(username: str, password: str, address: str, code: str) -> Identify:
    """Hashing is too slow for the writer thread, so this credential is checked ahead of it."""
    check = database_sync_to_async(guarded, thread_sensitive=False, executor=_password_checks)
    who = await check(partial(identity.by_password, username, password, address, code))
    return lambda: who


class Party:
    """Sockets that log in together, and share most of their queries.

    Its steps are separate jobs, so that a move waits for at most one of them.
    """

    def __init__(self) -> None:
        self.outcomes: dict[UUID, Admission | Exception] = {}  # by visit
        self.known: dict[Arrival, identity.Identity] = {}
        self._online: dict[Arrival, int] = {}  # with the newest notice for earlier sockets

    def identify(self, arrivals: Sequence[Arrival]) -> None:
        """Takes in as many of the first as there is time for."""
        until = monotonic() + IDENTIFYING_S
        for arrival in arrivals:
            with self._alone(arrival):
                who = self.known[arrival] = arrival.identify()
                if who.takes_name:  # which the next could take from them
                    break
            if monotonic() > until:
                break

    @transaction.atomic
    def put_online(self, register: Register) -> None:
        roll, self._policy = identity.Roll(self.known.values()), Policy.current()
        # Before reading the people, so that a game starting now is found by one or the other.
        newest_notice_id = news.newest_id()
        self._online, stays = {}, dict[UUID, Stay]()
        for arrival, who in self.known.items():
            if arrival.exclusive or who.takes_name:  # it matters to these who is online already
                register.arrive(stays)
                stays = {}
            with self._alone(arrival):
                roll.confirm(who)
                _check_guest(who.user, self._policy)
                if arrival.exclusive and is_present(who.user.pk, arrival.kind):
                    news.post(news.Superseded(arrival.kind), to=[who.user.pk])
                    newest_notice_id = news.newest_id()
                stays[arrival.visit] = Stay(who.user.pk, arrival.kind)
                self._online[arrival] = newest_notice_id
        register.arrive(stays)
        address_bans.remember({self.known[each].user.pk: each.address for each in self._online})

    def describe(self) -> None:
        """This step only reads."""
        user_ids = {self.known[arrival].user.pk for arrival in self._online}
        facts = Facts.under(self._policy, user_ids)
        offers, notes = invites.open_for(user_ids), moderating.unheard(user_ids)
        for arrival, newest_notice_id in self._online.items():
            with self._alone(arrival):
                who, pk = self.known[arrival], self.known[arrival].user.pk
                entry = _permit(facts, pk), who.sign_in, newest_notice_id
                self.outcomes[arrival.visit] = Admission(
                    *entry, facts.people[pk], who.new_secret, offers[pk], notes[pk]
                )

    @contextmanager
    def _alone(self, arrival: Arrival) -> Iterator[None]:
        """Only a failure of the database stops the others."""
        try:
            yield
        except Error:
            raise
        except Exception as refusal:
            self.outcomes[arrival.visit] = refusal


def _check_guest(user: User, policy: Policy) -> None:
    """One who is shut out may still finish their game."""
    shut_out = user.is_guest and not policy.admits_guests
    if shut_out and not Seat.objects.filter(user=user, live=True).exists():
        raise ValidationError(joining.NO_GUESTS, code="no_guests")


def admit_watcher(recognise: Recognise) -> Entry:
    """Not as someone online, but with their sight and their limits. Raises ValidationError."""
    newest_notice_id = news.newest_id()
    who = recognise()
    if who is None:
        return Entry(_permit(Facts.read([]), None), "", newest_notice_id)
    if not who.user.is_active:
        raise ValidationError(who.user.ban_notice)
    return Entry(_permit(Facts.read([who.user.pk]), who.user.pk), who.sign_in, newest_notice_id)


def _permit(facts: Facts, user_id: int | None) -> Permit:
    if refusal := facts.refusal(user_id):
        raise ValidationError(refusal)
    return facts.permit(user_id)
