import asyncio
from collections.abc import Callable

from django.conf import settings

from games.sockets.limits import MISSED_PINGS


class Keepalive:
    """Pings a socket at a steady pace, however busy it is, and drops one that stops answering."""

    __slots__ = ("_drop", "_ping", "_timer", "_unanswered")

    def __init__(self, ping: Callable[[], None], drop: Callable[[], None]) -> None:
        self._ping = ping
        self._drop = drop
        self._unanswered = 0
        self._wait()

    def answered(self) -> None:
        self._unanswered = 0

    def stop(self) -> None:
        self._timer.cancel()

    def _wait(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(settings.PING_INTERVAL_S, self._tick)

    def _tick(self) -> None:
        if self._unanswered >= MISSED_PINGS:
            self._drop()
        else:
            self._unanswered += 1
            self._wait()
            self._ping()
