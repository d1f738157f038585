"""What every socket gets, whichever protocol it speaks."""

import asyncio
import logging
from typing import Any

from channels.consumer import AsyncConsumer
from django.conf import settings
from django.http import parse_cookie

from games.sockets import limits
from games.sockets.asgi import WRITE, Receive, Scope, header
from games.sockets.gate import Gate
from games.sockets.outbox import Outbox

logger = logging.getLogger(__name__)


class SocketConsumer(AsyncConsumer):
    """Reads one frame at a time, within the limits, and writes through an outbox.

    This replaces Channels' dispatch loop, which makes two tasks and a trip to the database
    thread for every message. Group messages arrive through `LocalLayer.listen` instead.
    """

    outbox: Outbox
    address: str
    close_code: int | None = None  # if it was the peer that left

    def __init__(self, gate: Gate) -> None:
        self._gate = gate
        self._waiting: asyncio.Task[Any] | None = None

    def opened(self) -> None:
        """The socket is accepted and within the limits."""

    async def received(self, text: str) -> None:
        raise NotImplementedError

    def restarting(self) -> None:
        """The server is about to close the socket, and stop."""

    async def closed(self) -> None:
        """Always follows `opened`, however the socket ended."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        await receive()
        # Accept even what will be refused: closing any sooner is an HTTP 403, with no close code.
        await send({"type": "websocket.accept"})
        self.scope = scope
        self.address = (scope.get("client") or [""])[0]
        self.session_key = _session_key(scope)
        self.outbox = Outbox(send, scope.get(WRITE), on_close=self._stop_reading)
        self._gate.admit(self.outbox, self.address, self.restarting)
        try:
            if not self.outbox.closed:
                await self._converse(receive)
        finally:
            await self.outbox.finish()
            self._gate.release(self.outbox)

    async def _converse(self, receive: Receive) -> None:
        self.opened()
        try:
            # As a task, or each frame would twice resume every coroutine that leads here.
            await asyncio.create_task(self._read(receive))
        except Exception:
            logger.exception("A socket's consumer failed")
            self.outbox.close(limits.SERVER_ERROR)
        finally:
            try:
                await self._gate.turnstile.wait()
            finally:
                await self.closed()

    async def _read(self, receive: Receive) -> None:
        bucket = limits.Bucket(limits.MESSAGES)
        task = asyncio.current_task()
        while not self.outbox.closed:
            self._waiting = task
            try:
                message = await receive()
            except asyncio.CancelledError:
                if task and self.outbox.closed and not task.uncancel():
                    return
                raise
            finally:
                self._waiting = None
            if message["type"] != "websocket.receive":
                self.close_code = message.get("code")
                return
            if not bucket.take():
                self.outbox.close(limits.TOO_MANY_MESSAGES)
            elif (text := message.get("text")) is not None:
                await self.received(text)

    def _stop_reading(self) -> None:
        # Only between frames: a move that is being saved is seen through.
        if self._waiting:
            self._waiting.cancel()


def _session_key(scope: Scope) -> str | None:
    """The session cookie, if one of our own pages opened the socket.

    A browser sends the cookie whichever site opens it, even one on another port of our host.
    """
    secure = settings.SITE_URL.startswith("https:") or scope.get("scheme") == "wss"
    own_origin = f"{'https' if secure else 'http'}://{header(scope, b'host')}"
    if header(scope, b"origin").lower() != own_origin.lower():
        return None
    key = parse_cookie(header(scope, b"cookie")).get(settings.SESSION_COOKIE_NAME, "")
    # A NUL is an error to PostgreSQL, which would fail everyone who logs in at that moment.
    return key if key.isalnum() else None
