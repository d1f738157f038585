"""Putting sockets on the register, many at a time when a crowd logs in together."""

import asyncio
from itertools import islice
from uuid import UUID

from games.live.admission import Admission, Arrival, Party
from games.live.database import Reader, Unavailable, Writer
from games.live.presence import Register
from games.live.tasks import Tasks
from games.sockets.gate import Gate

MAX_BATCH = 25  # they are all welcomed in one turn of the event loop


class Arrivals:
    """A lone socket logs in at once, and those that come meanwhile share the next transaction."""

    def __init__(
        self, register: Register, writer: Writer, read: Reader, gate: Gate, tasks: Tasks
    ) -> None:
        self._register = register
        self._writer = writer
        self._read = read
        self._gate = gate
        self._tasks = tasks
        self._waiting: dict[UUID, tuple[Arrival, asyncio.Future[Admission]]] = {}
        self._busy = False

    async def admit(self, arrival: Arrival) -> Admission:
        """Raises ValidationError to refuse, or Unavailable."""
        answer: asyncio.Future[Admission] = asyncio.get_running_loop().create_future()
        self._waiting[arrival.visit] = arrival, answer
        if not self._busy:
            self._busy = True
            self._tasks.spawn(self._let_in())
        try:
            return await answer
        finally:
            # One that is cancelled must not be put online after it has departed.
            self._waiting.pop(arrival.visit, None)

    async def _let_in(self) -> None:
        try:
            while self._waiting and not self._gate.shut:
                batch = [arrival for arrival, _answer in islice(self._waiting.values(), MAX_BATCH)]
                try:
                    outcomes = await self._admit_some(batch)
                except Exception as error:
                    outcomes = {arrival.visit: error for arrival in batch}
                for visit, outcome in outcomes.items():
                    self._answer(visit, outcome)
                # Behind any crowd that is still connecting: both at once would hold up moves.
                await self._gate.turnstile.wait()
        finally:
            self._busy = False
            for visit in list(self._waiting):
                self._answer(visit, Unavailable())

    async def _admit_some(self, batch: list[Arrival]) -> dict[UUID, Admission | Exception]:
        party = Party()
        await self._writer.run(party.identify, batch)
        # One that has been cancelled meanwhile may have departed already.
        party.known = {
            each: who for each, who in party.known.items() if each.visit in self._waiting
        }
        if party.known:
            await self._writer.run(party.put_online, self._register)
            await self._read(party.describe)
        return party.outcomes

    def _answer(self, visit: UUID, outcome: Admission | Exception) -> None:
        _arrival, answer = self._waiting.pop(visit, (None, None))
        if answer is None or answer.cancelled():
            return
        if isinstance(outcome, Exception):
            answer.set_exception(outcome)
        else:
            answer.set_result(outcome)
