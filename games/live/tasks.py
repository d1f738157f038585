import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from games.live.database import Unavailable

logger = logging.getLogger(__name__)


class Tasks:
    """A worker's background work. What the database refuses now, a later sweep does again."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()

    def spawn(self, work: Coroutine[Any, Any, object]) -> None:
        task = asyncio.create_task(_logged(work))
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        task.add_done_callback(lambda _task: work.close())  # if cancelled before it began

    def repeat(self, work: Callable[[], Awaitable[object]], *, every_s: float) -> None:
        async def loop() -> None:
            while True:
                await asyncio.sleep(every_s)
                await _logged(work())

        self.spawn(loop())

    async def cancel_all(self) -> None:
        # Again and again, since a library may swallow a cancellation.
        while running := [task for task in self._running if task.cancel()]:
            await asyncio.wait(running, timeout=0.1)


async def _logged(work: Awaitable[object]) -> None:
    try:
        await work
    except Unavailable:
        pass  # logged where it happened
    except Exception:
        logger.exception("Background work failed")
