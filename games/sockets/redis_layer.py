"""The channel layer of a site that is several processes."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from uuid import uuid4

from channels_redis.pubsub import RedisPubSubChannelLayer
from redis import RedisError

from games.sockets.asgi import Message
from games.sockets.layer import Listener, LocalLayer

logger = logging.getLogger(__name__)

MAX_BACKLOG = 10_000
SUBSCRIBE_TIMEOUT_S = 1.0


class RedisLayer(LocalLayer):
    """Delivers a group's messages here first, and to other processes through Redis pub/sub.

    A process subscribes to a group once, however many members it has. Messages may be lost:
    whatever matters is also in the database.
    """

    def __init__(self, url: str) -> None:
        super().__init__()
        self._redis = RedisPubSubChannelLayer(hosts=[url], prefix="chesssite")
        self._origin = uuid4().hex
        self._calls: asyncio.Queue[Callable[[], Awaitable[object]]] = asyncio.Queue(MAX_BACKLOG)

    async def start(self) -> None:
        await super().start()
        self._channel = await self._redis.new_channel()
        self._tasks = [asyncio.create_task(self._call()), asyncio.create_task(self._receive())]

    async def stop(self) -> None:
        await super().stop()
        for task in self._tasks:
            task.cancel()
        await asyncio.wait(self._tasks)
        with suppress(RedisError):
            await self._redis.flush()

    async def listen(self, group: str, member: Listener | str) -> None:
        is_new = group not in self._groups
        await super().listen(group, member)
        if is_new:
            subscribed = asyncio.Event()
            self._later(partial(self._subscribe, group, subscribed))
            with suppress(TimeoutError):
                await asyncio.wait_for(subscribed.wait(), SUBSCRIBE_TIMEOUT_S)

    def unlisten(self, group: str, member: Listener | str) -> None:
        super().unlisten(group, member)
        if group not in self._groups:
            self._later(partial(self._redis.group_discard, group, self._channel))

    def publish(self, group: str, message: Message) -> None:
        # Queued first, so that whatever a listener publishes in turn goes out after it.
        envelope = {"type": "relay", "origin": self._origin, "group": group, "message": message}
        self._later(partial(self._redis.group_send, group, envelope))
        self.deliver(group, message)

    async def _subscribe(self, group: str, subscribed: asyncio.Event) -> None:
        await self._redis.group_add(group, self._channel)
        subscribed.set()

    def _later(self, call: Callable[[], Awaitable[object]]) -> None:
        with suppress(asyncio.QueueFull):
            self._calls.put_nowait(call)

    async def _call(self) -> None:
        while True:
            call = await self._calls.get()
            try:
                await call()
            except (RedisError, OSError) as error:
                logger.warning("Redis did not take a message: %s", error)

    async def _receive(self) -> None:
        while True:
            envelope = await self._redis.receive(self._channel)
            if envelope["origin"] != self._origin:
                try:
                    self.deliver(envelope["group"], envelope["message"])
                except Exception:
                    logger.exception("A listener of %s failed", envelope["group"])
