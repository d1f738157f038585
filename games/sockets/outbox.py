import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from games.sockets import limits
from games.sockets.asgi import Send, Write


class Outbox:
    """Frames on their way to one socket. Adding one never waits, so no peer can hold up a game.

    While the peer keeps up, `write` takes each frame at once. Otherwise they queue for `send`.
    """

    __slots__ = ("_close", "_frames", "_on_close", "_send", "_size", "_write", "_writer")

    def __init__(self, send: Send, write: Write | None, on_close: Callable[[], None]) -> None:
        self._send = send
        self._write = write
        self._on_close = on_close
        self._frames: deque[str] = deque()
        self._size = 0
        self._close: limits.Close | None = None
        self._writer: asyncio.Task[None] | None = None

    @property
    def closed(self) -> bool:
        return self._close is not None

    def put(self, frame: str) -> None:
        if self._close or (self._write and not self._writer and self._write(frame)):
            return
        self._size += len(frame)
        if self._size > limits.MAX_OUTBOX_SIZE:
            self._frames.clear()
            self.close(limits.TOO_SLOW)
        else:
            self._frames.append(frame)
            self._rouse()

    def close(self, why: limits.Close) -> None:
        """Close the socket, after the frames that are already here."""
        if not self._close:
            self._close = why
            self._rouse()
            self._on_close()

    async def finish(self) -> None:
        """Give a closing socket a moment to take its last frames, then stop."""
        try:
            if self._close and self._writer:
                await asyncio.wait([self._writer], timeout=limits.CLOSE_TIMEOUT_S)
        finally:
            if self._writer:
                self._writer.cancel()
            self._close = self._close or limits.GONE
            # Both lead back here, and a cycle would wait for a full collection.
            del self._writer, self._on_close

    def _rouse(self) -> None:
        self._writer = self._writer or asyncio.create_task(self._drain())

    async def _drain(self) -> None:
        with suppress(OSError):  # how ASGI says that the peer has gone
            while self._frames:
                frame = self._frames.popleft()
                self._size -= len(frame)
                await self._send({"type": "websocket.send", "text": frame})
            if self._close:
                await self._send({"type": "websocket.close", **self._close._asdict()})
            else:
                self._writer = None
