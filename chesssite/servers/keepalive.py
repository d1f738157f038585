import asyncio
from collections.abc import Callable
from time import monotonic
from typing import Any

from django.conf import settings

from games.sockets.asgi import PING_MS
from games.sockets.limits import MISSED_PINGS


class Keepalive:
    """Pings a socket at a steady pace, however busy it is, and drops one that stops answering."""

    __slots__ = ("_drop", "_ping", "_pinged_at", "_scope", "_timer", "_unanswered")

    def __init__(self, scope: Any, ping: Callable[[], None], drop: Callable[[], None]) -> None:
        self._scope = scope
        self._ping = ping
        self._drop = drop
        self._unanswered = 0
        self._pinged_at = 0.0
        self._wait()

    def answered(self) -> None:
        if self._unanswered == 1:
            self._scope[PING_MS] = round((monotonic() - self._pinged_at) * 1000)
        self._unanswered = 0

    def stop(self) -> None:
        self._timer.cancel()
        self._ping = self._drop = _nothing  # they lead back here, and cycles are collected late

    def _wait(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(settings.PING_INTERVAL_S, self._tick)

    def _tick(self) -> None:
        if self._unanswered >= MISSED_PINGS:
            self._drop()
        else:
            self._unanswered += 1
            self._wait()
            self._pinged_at = monotonic()
            self._ping()


def _nothing() -> None:
    pass
