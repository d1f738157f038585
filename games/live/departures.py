"""Taking sockets off the register, many at a time when a crowd leaves together."""

import asyncio
from itertools import islice
from uuid import UUID

from games.live.database import Unavailable, Writer
from games.live.presence import Register
from games.live.tasks import Tasks
from games.sockets.gate import Gate

MAX_BATCH = 100  # their games hear of them all in one turn of the event loop


class Departures:
    """A lone socket goes at once, and those that close meanwhile share the next statement."""

    def __init__(self, register: Register, writer: Writer, gate: Gate, tasks: Tasks) -> None:
        self._register = register
        self._writer = writer
        self._gate = gate
        self._tasks = tasks
        self._waiting: dict[UUID, asyncio.Future[bool]] = {}

    async def depart(self, visit: UUID) -> bool:
        """Whether that is known to have been the user's last socket of its kind, on any worker."""
        if self._gate.shut:
            return False  # all presence goes at once, and its players are expected back
        if not self._waiting:
            self._tasks.spawn(self._see_off())
        self._waiting[visit] = asyncio.get_running_loop().create_future()
        return await asyncio.shield(self._waiting[visit])

    async def _see_off(self) -> None:
        visits = list(islice(self._waiting, MAX_BATCH))
        last: set[UUID] = set()
        try:
            if not self._gate.shut:
                last = await self._writer.run(self._register.depart, visits)
        except Unavailable:
            self._register.forget(visits)  # and then the sweep tells their games
        finally:
            for visit in visits:
                self._waiting.pop(visit).set_result(visit in last)
            if self._waiting:
                self._tasks.spawn(self._see_off())
