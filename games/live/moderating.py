"""The moderators' words on their way to sockets, and the end of sanctions whose time is up."""

from collections import deque
from collections.abc import Collection
from typing import Protocol

from accounts import address_bans, moderation, sql
from accounts.models import Note
from games.live import news
from games.live.database import Writer
from games.models import Presence
from games.sockets.asgi import Message

EVERYONE = 0  # in place of a user's id, for news that each worker passes to all its sockets
REMEMBERED = 100  # far more announcements than can be made while polls still repeat the first


class Listener(Protocol):
    def show_notice(self, told: news.Told) -> None: ...


class Crier:
    """Passes each announcement to a worker's sockets once, whether broadcast or polled."""

    def __init__(self) -> None:
        self.listeners: set[Listener] = set()
        self._heard: deque[int] = deque(maxlen=REMEMBERED)

    def hear(self, message: Message) -> None:
        if message["id"] not in self._heard:
            self._heard.append(message["id"])
            if isinstance(told := news.decode(message["news"]), news.Told):
                for listener in tuple(self.listeners):
                    listener.show_notice(told)


def unheard(user_ids: Collection[int]) -> dict[int, list[news.Told]]:
    notes: dict[int, list[news.Told]] = {pk: [] for pk in user_ids}
    if not notes:
        return {}
    query = "SELECT user_id, kind, id, text FROM accounts_note WHERE user_id IN ({}) AND NOT heard"
    for user_id, *values in sql.rows(query.format(sql.marks(notes)) + " ORDER BY id", list(notes)):
        notes[user_id].append(news.Told(*values))
    return notes


async def mark_heard(writer: Writer, note_id: int) -> None:
    await writer.run(Note.objects.filter(pk=note_id).update, heard=True)


def tidy() -> None:
    moderation.clear_expired()
    address_bans.forget_old(online=Presence.objects.values_list("user", flat=True))
