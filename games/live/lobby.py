"""The lists of who is online, what is being played and who seeks a game.

Each kind of game has its own. Each worker coalesces their changes for its own sockets.
"""

import asyncio
from time import monotonic
from typing import Protocol

from games.live import listing
from games.live.broadcasts import publish_on_commit, wait_or_poll
from games.live.database import Reader
from games.live.listing import Listing, Snapshot
from games.live.permits import Holder
from games.sockets.asgi import Message
from games.sockets.layer import LocalLayer

GROUP = "lobby"
CHANGED = {"type": "lobby.changed"}

MIN_PAUSE_S = 0.15
REST_A_READING = 8  # times its length, which grows with the crowd: so it takes a fixed share
SOCKETS_A_SECOND = 400  # so the lists take the same traffic whatever the crowd
RECHECK_S = 5.0  # in case a broadcast was lost
SHARED_FOR_S = 1.0  # the age of a reading that a crowd, or a poll, makes do with


class Viewer(Protocol):
    @property
    def wants_lobby(self) -> bool: ...

    def show_lobby(self, snapshot: Snapshot) -> None: ...


def announce_change() -> None:
    """Tell every worker, once the current transaction commits."""
    publish_on_commit(GROUP, CHANGED)


class Lobby:
    def __init__(self, kind: str, layer: LocalLayer, read: Reader) -> None:
        self.viewers: dict[Viewer, Holder] = {}
        self._kind = kind
        self._layer = layer
        self._read = read
        self._listing = Listing()
        self._changed = asyncio.Event()
        self._changed_at = monotonic()
        self._read_at = float("-inf")
        self._took_s = 0.0
        self._reading = asyncio.Lock()

    async def start(self) -> None:
        await self._layer.listen(GROUP, self._on_change)

    def stop(self) -> None:
        self._layer.unlisten(GROUP, self._on_change)

    async def for_newcomer(self) -> Listing:
        """Up to date, except in a crowd, where a burst of logins shares a reading."""
        return await self._read_since(monotonic() - (SHARED_FOR_S if self._crowded else 0))

    async def for_poll(self) -> Listing:
        """The same, but shared until a change is announced: backgammon's pages ping by asking."""
        since = monotonic() - SHARED_FOR_S
        return await self._read_since(since if self._crowded else max(since, self._changed_at))

    @property
    def _crowded(self) -> bool:
        return max(len(self.viewers), len(self._listing.people)) >= listing.MAX_PEOPLE

    async def broadcast_next_change(self) -> None:
        await wait_or_poll(self._changed, RECHECK_S)
        since = self._changed_at if self._changed.is_set() else monotonic()
        self._changed.clear()
        viewers = [viewer for viewer in self.viewers if viewer.wants_lobby]
        if viewers:
            await self._read_since(since)
        for count, viewer in enumerate(viewers, 1):
            if viewer in self.viewers and viewer.wants_lobby:
                viewer.show_lobby(self._listing.seen_with(self.viewers[viewer].permit))
            if count % 20 == 0:
                await asyncio.sleep(20 / SOCKETS_A_SECOND)
        await asyncio.sleep(min(max(MIN_PAUSE_S, REST_A_READING * self._took_s), SHARED_FOR_S))

    def _on_change(self, _message: Message) -> None:
        self._changed_at = monotonic()
        self._changed.set()

    async def _read_since(self, moment: float) -> Listing:
        async with self._reading:
            if self._read_at <= moment:
                began = monotonic()
                self._listing = await self._read(listing.read, self._kind)
                self._read_at, self._took_s = began, monotonic() - began
        return self._listing
