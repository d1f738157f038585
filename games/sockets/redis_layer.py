"""The channel layer of a site that is several processes."""

import asyncio
import logging
from contextlib import suppress
from time import monotonic
from typing import Any
from uuid import uuid4

from channels_redis.pubsub import RedisPubSubChannelLayer
from redis import RedisError
from redis.asyncio import Redis

from games import meters
from games.sockets.asgi import Message
from games.sockets.layer import Listener, LocalLayer

logger = logging.getLogger(__name__)

PREFIX = "chesssite"
MAX_BACKLOG = 10_000
TIMEOUT_S = 2.0
PING_INTERVAL_S = 0.5
RESUBSCRIBE_S = 2.0  # how long after Redis is back every process's subscriptions may take


class RedisLayer(LocalLayer):
    """Delivers a group's messages here first, and to other processes through Redis pub/sub.

    A process subscribes to a group once, however many members it has. Messages may be lost:
    whatever matters is also in the database.
    """

    def __init__(self, url: str) -> None:
        super().__init__()
        options: dict[str, Any] = {"socket_timeout": TIMEOUT_S, "socket_connect_timeout": TIMEOUT_S}
        host = {"address": url, "socket_keepalive": True, **options}
        self._pubsub = RedisPubSubChannelLayer(hosts=[host], prefix=PREFIX)
        # The pub/sub layer publishes one message a round trip. A commit's messages go together.
        self._publisher: Redis = Redis.from_url(url, **options)
        self._origin = uuid4().hex
        self._outgoing: list[tuple[str, Message]] = []
        self._unsettled: dict[str, asyncio.Event] = {}  # groups to subscribe to, or to leave
        self._work = asyncio.Event()
        self._channel: str | None = None
        self._away = False
        self._back_at = float("-inf")
        self._tasks: list[asyncio.Task[None]] = []

    @property
    def losing(self) -> bool:
        return self._away or monotonic() - self._back_at < RESUBSCRIBE_S

    async def start(self) -> None:
        await super().start()
        self._tasks += [asyncio.create_task(self._send()), asyncio.create_task(self._tick())]

    async def stop(self) -> None:
        await super().stop()
        # Again and again, since redis-py swallows a cancellation that comes in mid-command.
        while running := [task for task in self._tasks if task.cancel()]:
            await asyncio.wait(running, timeout=0.1)
        with suppress(RedisError, OSError):
            async with asyncio.timeout(TIMEOUT_S):
                if not self._away:
                    await self._publish_outgoing()
                await self._publisher.aclose()
                await self._pubsub.flush()

    async def listen(self, group: str, member: Listener | str) -> None:
        is_new = group not in self._groups
        await super().listen(group, member)
        if is_new:
            subscribed = self._unsettled.setdefault(group, asyncio.Event())
            self._work.set()
            if not self._away:
                await subscribed.wait()

    def unlisten(self, group: str, member: Listener | str) -> None:
        super().unlisten(group, member)
        if group not in self._groups:
            self._unsettled.setdefault(group, asyncio.Event())
            self._work.set()

    def publish(self, group: str, message: Message) -> None:
        # Queued first, so that whatever a listener publishes in turn goes out after it.
        if not self._away and len(self._outgoing) < MAX_BACKLOG:
            self._outgoing.append((group, message))
            self._work.set()
        self.deliver(group, message)

    async def _tick(self) -> None:
        """So that a quiet process also notices Redis going, and coming back."""
        while True:
            self._work.set()
            await asyncio.sleep(PING_INTERVAL_S)

    async def _send(self) -> None:
        while True:
            await self._work.wait()
            self._work.clear()
            try:
                await self._publish_outgoing()
                await self._settle_groups()
            except Exception as error:  # whatever it is, `listen` must not wait for ever
                meters.REDIS_FAILURES.inc()
                if not self._away:
                    logger.warning("Redis is away, so workers poll the database: %s", error)
                self._away = True
                for subscribed in self._unsettled.values():
                    subscribed.set()
                await asyncio.sleep(PING_INTERVAL_S / 2)
            else:
                if self._away:
                    logger.warning("Redis is back.")
                    self._away, self._back_at = False, monotonic()

    async def _publish_outgoing(self) -> None:
        outgoing, self._outgoing = self._outgoing, []
        pipeline = self._publisher.pipeline(transaction=False)
        for group, message in outgoing:
            envelope = self._pubsub.serialize(
                {"site": self.site, "from": self._origin, "to": group, "body": message}
            )
            pipeline.publish(f"{PREFIX}__group__{group}", envelope)  # as channels-redis names it
        if not outgoing:
            pipeline.ping()
        await pipeline.execute()

    async def _settle_groups(self) -> None:
        if self._channel is None:
            self._channel = await self._pubsub.new_channel()
            self._tasks.append(asyncio.create_task(self._receive()))
        for group in list(self._unsettled):
            if wanted := group in self._groups:
                await self._pubsub.group_add(group, self._channel)
            else:
                await self._pubsub.group_discard(group, self._channel)
            if wanted == (group in self._groups):  # else it changed meanwhile, and is done again
                self._unsettled.pop(group).set()

    async def _receive(self) -> None:
        while True:
            envelope = await self._pubsub.receive(self._channel)
            # Pub/sub ignores Redis's database numbers, and a restored copy has the same games.
            if envelope["from"] != self._origin and envelope["site"] == self.site:
                self.deliver(envelope["to"], envelope["body"])
