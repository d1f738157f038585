"""Turns a socket's credentials into someone who is online."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from uuid import UUID

from channels.db import database_sync_to_async
from django.db import transaction
from msgspec import Struct

from accounts import identity
from games.live import invites, news
from games.live.cards import Person, people
from games.live.database import guarded
from games.live.presence import Register, is_present

Identify = Callable[[], identity.Identity]

_password_checks = ThreadPoolExecutor(max_workers=2, thread_name_prefix="login")


class Admission(Struct, frozen=True):
    person: Person
    sign_in: str
    new_token: str | None
    invites: list[news.Invited | news.Sought]
    newest_notice_id: int  # news up to here was for earlier sockets


async def check_password(username: str, password: str, address: str) -> Identify:
    """Hashing is too slow for the writer thread, so this credential is checked ahead of it."""
    check = database_sync_to_async(guarded, thread_sensitive=False, executor=_password_checks)
    who = await check(partial(identity.by_password, username, password, address))
    return lambda: who


def admit(
    identify: Identify, register: Register, visit: UUID, kind: str, *, exclusive: bool
) -> Admission:
    """Raises ValidationError to refuse. An `exclusive` socket ends the user's earlier ones."""
    who = identify()
    user_id = who.user.pk
    with transaction.atomic():
        who.confirm()
        if exclusive and is_present(user_id, kind):
            news.post(news.Superseded(kind), to=[user_id])
        register.arrive(visit, user_id, kind)
        # Before reading the person, so that a game starting now is found by one or the other.
        newest_notice_id = news.newest_id()
    person = people([user_id])[user_id]
    return Admission(
        person, who.sign_in, who.new_secret, invites.open_for(user_id), newest_notice_id
    )
