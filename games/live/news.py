"""What a user's sockets must hear, whichever worker has them.

News is stored with the change it reports, broadcast to the user's group on commit, and polled
for as well. That is also how a management command reaches a running server.
"""

from collections.abc import Iterable
from datetime import datetime, timedelta

import msgspec
from django.db.models.functions import Now
from msgspec import Struct

from accounts import sql
from games.live.broadcasts import publish_on_commit
from games.live.cards import GameCard, Person, SeekCard
from games.models import Notice, SiteClock
from games.sockets.asgi import Message

# A row is dated a little before its transaction commits, so polls overlap by this much.
POLL_OVERLAP = timedelta(seconds=3)
KEPT_FOR = timedelta(minutes=10)


class Kicked(Struct, frozen=True, tag=True):
    initiator: str | None
    reason: str


class SignedOut(Struct, frozen=True, tag=True):
    sign_in: str


class Superseded(Struct, frozen=True, tag=True):
    """The user has logged in again, on a kind of socket of which they may have only one."""

    kind: str


class Changed(Struct, frozen=True, tag=True):
    """The user's name, rights or blocks have."""


class Told(Struct, frozen=True, tag=True):
    """A moderator's note or announcement."""

    kind: str
    id: int
    message: str


class Invited(Struct, frozen=True, tag=True):
    card: GameCard
    inviter_seat: int
    expires_ms: int
    rematch_of: str | None


class Sought(Struct, frozen=True, tag=True):
    seek: SeekCard


class InviteClosed(Struct, frozen=True, tag=True):
    game_id: str
    status: str
    inviter: Person
    invitee: Person | None  # None for a seek
    kind: str


class Started(Struct, frozen=True, tag=True):
    game_id: str
    inviter_id: int  # NO_USER if neither player asked for it
    kind: str


Ejection = Kicked | SignedOut | Superseded
News = Ejection | Changed | Told | Invited | Sought | InviteClosed | Started
decode = msgspec.json.Decoder(News).decode


def group(user_id: int) -> str:
    return f"user.{user_id}"


def post(news: News, to: Iterable[int]) -> None:
    post_each([(news, to)])


def post_each(items: Iterable[tuple[News, Iterable[int]]]) -> None:
    """In one statement."""
    texts = ((msgspec.json.encode(news).decode(), to) for news, to in items)
    if notices := [(pk, text) for text, to in texts for pk in to]:
        stored = sql.rows(
            *sql.insertion("games_notice (user_id, news)", notices, "RETURNING id, user_id, news")
        )
        for pk, user_id, text in sorted(stored):
            publish_on_commit(group(user_id), _message(pk, text))


def newest_id() -> int:
    [(newest,)] = sql.rows("SELECT MAX(id) FROM games_notice")
    return newest or 0


def poll(since: datetime | None) -> tuple[list[tuple[int, Message]], datetime]:
    """Recent news with each user's id, some of it heard already, and the next poll's `since`."""
    now = SiteClock.objects.values_list(Now(), flat=True).get()
    notices = Notice.objects.filter(created_at__gte=min(since or now, now) - POLL_OVERLAP)
    rows = sorted(notices.values_list("pk", "user_id", "news"))
    return [(user_id, _message(pk, text)) for pk, user_id, text in rows], now


def forget_old() -> None:
    Notice.objects.filter(created_at__lt=Now() - KEPT_FOR).delete()


def _message(notice_id: int, text: str) -> Message:
    return {"type": "user.news", "id": notice_id, "news": text}
