"""Turns a socket's credentials into someone who is online."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from uuid import UUID

from channels.db import database_sync_to_async
from django.core.exceptions import ValidationError
from django.db import transaction
from msgspec import Struct

from accounts import identity, joining
from accounts.models import Policy
from games.live import invites, moderating, news
from games.live.cards import Person
from games.live.database import guarded
from games.live.permits import Facts, Permit
from games.live.presence import Register, is_present
from games.models import Seat

Identify = Callable[[], identity.Identity]
Recognise = Callable[[], identity.Identity | None]

_password_checks = ThreadPoolExecutor(max_workers=2, thread_name_prefix="login")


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


def admit(
    identify: Identify, register: Register, visit: UUID, kind: str, address: str, *, exclusive: bool
) -> Admission:
    """Raises ValidationError to refuse. An `exclusive` socket ends the user's earlier ones."""
    who = identify()
    user_id = who.user.pk
    with transaction.atomic():
        who.confirm(address)
        policy = Policy.current()
        shut_out = who.user.is_guest and not policy.admits_guests
        if shut_out and not Seat.objects.filter(user=user_id, live=True).exists():
            raise ValidationError(joining.NO_GUESTS, code="no_guests")
        if exclusive and is_present(user_id, kind):
            news.post(news.Superseded(kind), to=[user_id])
        register.arrive(visit, user_id, kind)
        # Before reading the person, so that a game starting now is found by one or the other.
        newest_notice_id = news.newest_id()
    facts = Facts.under(policy, [user_id])
    permit, person = _permit(facts, user_id), facts.people[user_id]
    offers, notes = invites.open_for(user_id), moderating.unheard(user_id)
    return Admission(permit, who.sign_in, newest_notice_id, person, who.new_secret, offers, notes)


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
