import asyncio
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress

from accounts.addresses import limit_key
from games.sockets import limits
from games.sockets.outbox import Outbox
from games.sockets.turnstile import Turnstile


class Gate:
    """Lets one process's sockets in, and shows them out at shutdown."""

    def __init__(self) -> None:
        self._connects: dict[str, limits.Bucket] = defaultdict(
            lambda: limits.Bucket(limits.CONNECTS)
        )
        self._open: dict[Outbox, Callable[[], None]] = {}
        self.shut = False
        self.turnstile = Turnstile()

    def __len__(self) -> int:
        return len(self._open)

    def admit(self, outbox: Outbox, address: str, before_restart: Callable[[], None]) -> None:
        """Count the socket as open, or close it."""
        self._open[outbox] = before_restart
        key = limit_key(address)
        if self.shut:
            outbox.close(limits.RESTARTING)
        elif key is not None and not self._connects[key].take():
            outbox.close(limits.RATE_LIMITED)

    def release(self, outbox: Outbox) -> None:
        self._open.pop(outbox, None)

    def forget_idle_addresses(self) -> None:
        for key in [key for key, bucket in self._connects.items() if bucket.full]:
            del self._connects[key]

    def turn_away(self) -> None:
        """Close every socket, and stay open."""
        for outbox in list(self._open):
            outbox.close(limits.TRY_AGAIN)

    def close_all(self) -> None:
        if not self.shut:
            self.shut = True
            for outbox, before_restart in list(self._open.items()):
                before_restart()
                outbox.close(limits.RESTARTING)

    async def wait_closed(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(2 * limits.CLOSE_TIMEOUT_S):
                while self._open:  # noqa: ASYNC110 - happens once, and keeps release() trivial
                    await asyncio.sleep(0.01)
