"""A user's news as it reaches one socket: each item once, and after that socket's answers."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Protocol

from msgspec.structs import replace

from games.live import moderating, news
from games.live.admission import Entry
from games.live.cards import Person
from games.live.client import Client
from games.live.permits import Permit
from games.live.worker import Worker
from games.sockets.asgi import Message

logger = logging.getLogger(__name__)

REMEMBERED_NOTICES = 1000  # far more than can arrive while polls still repeat the first


class Owner(Protocol):
    person: Person | None
    permit: Permit
    last_played: str | None

    async def in_order(self, work: Callable[[], Awaitable[None]]) -> None: ...

    async def sit_down(self, started: news.Started) -> None: ...


class Inbox:
    def __init__(self, worker: Worker, client: Client, kind: str, owner: Owner) -> None:
        self._worker = worker
        self._client = client
        self._kind = kind
        self._owner = owner
        self._group: str | None = None  # while it is open
        self._sign_in = ""
        self._heard_up_to = 0
        self._heard: list[int] = []

    async def open(self, entry: Entry) -> None:
        self._sign_in, self._heard_up_to = entry.sign_in, entry.newest_notice_id
        if entry.permit.user_id:
            self._group = news.group(entry.permit.user_id)
            await self._worker.layer.listen(self._group, self._on_news)

    def close(self) -> None:
        if self._group:
            self._worker.layer.unlisten(self._group, self._on_news)
            self._group = None

    def show_note(self, note: news.Told) -> None:
        self._client.show_notice(note)
        self._worker.tasks.spawn(moderating.mark_heard(self._worker.writer, note.id))

    def _on_news(self, message: Message) -> None:
        owner, notice_id = self._owner, message["id"]
        if notice_id <= self._heard_up_to or notice_id in self._heard:
            return
        self._heard = [*self._heard[-REMEMBERED_NOTICES:], notice_id]
        match item := news.decode(message["news"]):
            case news.Kicked():
                logger.info("Closing a socket of %s: kicked.", owner.person and owner.person.name)
                self._client.eject(item)
            case news.SignedOut(sign_in):
                if self._sign_in.startswith(sign_in):
                    self._client.eject(item)
            case news.Superseded(kind):
                if kind == self._kind and owner.person:
                    self._client.eject(item)
            case news.Changed():
                owner.permit = replace(owner.permit, edition=None)
                self._worker.warden.wake()
            case _ if owner.person or isinstance(item, news.Told):
                self._worker.tasks.spawn(owner.in_order(partial(self._show, item)))

    async def _show(self, item: news.News) -> None:
        match item:
            case news.Told() if self._group:
                self.show_note(item)
            case news.Invited(card) if card.kind == self._kind:
                self._client.show_invite(item)
            case news.Sought(seek) if seek.kind == self._kind:
                self._client.show_seek(item)
            case news.InviteClosed(kind=self._kind):
                self._client.show_invite_closed(item)
            case news.Started(kind=self._kind) if item.game_id != self._owner.last_played:
                await self._owner.sit_down(item)
