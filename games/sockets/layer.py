"""The channel layer of a site that is one process."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable
from typing import cast
from uuid import uuid4

from channels.exceptions import ChannelFull
from channels.layers import BaseChannelLayer, get_channel_layer

from games.sockets.asgi import Message

logger = logging.getLogger(__name__)

Listener = Callable[[Message], None]


class LocalLayer(BaseChannelLayer):
    """A broadcast costs one call for each member, and groups never expire.

    Beside Channels' interface it has `listen` and `publish`, where a group's member is a
    function that is called at once: no queue, copy or task stands between a move and its
    audience. Messages are shared, so listeners must not change them.
    """

    extensions = ["groups", "flush"]
    site = ""  # messages from another site's processes are ignored

    def __init__(self, capacity: int = 1000) -> None:
        super().__init__(capacity=capacity)
        self._groups: dict[str, dict[Listener | str, None]] = {}  # ordered sets
        self._queues: dict[str, asyncio.Queue[Message]] = {}
        self._receivers: Counter[str] = Counter()
        self._loop: asyncio.AbstractEventLoop | None = None

    @property
    def losing(self) -> bool:
        """Whether messages from other processes are likely being lost just now."""
        return False

    async def start(self) -> None:
        self._loop = asyncio.get_running_loop()

    async def stop(self) -> None:
        self._loop = None

    async def listen(self, group: str, member: Listener | str) -> None:
        self._groups.setdefault(group, {})[member] = None

    def unlisten(self, group: str, member: Listener | str) -> None:
        members = self._groups.get(group, {})
        members.pop(member, None)
        if not members:
            self._groups.pop(group, None)

    def publish(self, group: str, message: Message) -> None:
        """To the group's members in every process."""
        self.deliver(group, message)

    def deliver(self, group: str, message: Message) -> None:
        """To its members in this process."""
        for member in tuple(self._groups.get(group, ())):
            try:
                if isinstance(member, str):
                    self._enqueue(member, message)
                else:
                    member(message)
            except ChannelFull:
                pass  # as Channels has it, for a group
            except Exception:
                # Neither the publisher's fault nor the other members'.
                logger.exception("A listener of %s failed", group)

    def publish_from_thread(self, group: str, message: Message) -> None:
        """Does nothing in a process that is not a server: workers find the news by polling."""
        if loop := self._loop:
            loop.call_soon_threadsafe(self.publish, group, message)

    # Channels' interface

    async def new_channel(self, prefix: str = "specific") -> str:
        return f"{prefix}.local!{uuid4().hex}"

    async def send(self, channel: str, message: Message) -> None:
        self.require_valid_channel_name(channel)
        self._enqueue(channel, message)

    async def receive(self, channel: str) -> Message:
        queue = self._queue(channel)
        self._receivers[channel] += 1
        try:
            return await queue.get()
        finally:
            self._receivers[channel] -= 1
            if not self._receivers[channel]:
                del self._receivers[channel]
                if queue.empty():
                    del self._queues[channel]

    async def group_add(self, group: str, channel: str) -> None:
        self.require_valid_group_name(group)
        await self.listen(group, channel)

    async def group_discard(self, group: str, channel: str) -> None:
        self.unlisten(group, channel)

    async def group_send(self, group: str, message: Message) -> None:
        self.require_valid_group_name(group)
        self.publish(group, message)

    async def flush(self) -> None:
        self._groups.clear()
        self._queues = {channel: self._queues[channel] for channel in self._receivers}

    def _queue(self, channel: str) -> asyncio.Queue[Message]:
        return self._queues.setdefault(channel, asyncio.Queue(self.capacity))

    def _enqueue(self, channel: str, message: Message) -> None:
        try:
            self._queue(channel).put_nowait(message)
        except asyncio.QueueFull:
            raise ChannelFull(channel) from None


def site_layer() -> LocalLayer:
    return cast(LocalLayer, get_channel_layer())
