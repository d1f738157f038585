"""The tables that one worker holds, and the sweep that looks after every live game."""

import asyncio
from contextlib import suppress
from time import monotonic

from games.live import journal, presence, records
from games.live.database import Unavailable
from games.live.services import Services
from games.live.table import Table
from games.rules.game import Disconnect

SWEEP_INTERVAL_S = 2.0
IDLE_S = 10.0
REPORTED_AT_ONCE = 25
TENDED_AT_ONCE = 100


class Tables:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._held: dict[str, Table] = {}
        self._loading: dict[str, asyncio.Task[Table | None]] = {}

    def __len__(self) -> int:
        return len(self._held)

    async def open(self, game_id: str) -> Table | None:
        """The game's table, up to date. None if there is no such game."""
        if table := await self._hold(game_id):
            await table.catch_up()
            if table.missed_outage:
                with suppress(Unavailable):  # the game can still be shown
                    await table.expire()
        return table

    def close_all(self) -> None:
        while self._held:
            self._held.popitem()[1].close()

    async def catch_up(self) -> dict[str, journal.Head]:
        """Make up for lost broadcasts. Returns the head of every live game."""
        held = dict(self._held)
        heads = await self._services.read(journal.heads)
        for game_id, table in held.items():
            head = heads.get(game_id)
            if not table.record.state.ending and (head is None or head.seq > table.record.seq):
                self._services.tasks.spawn(table.catch_up())
        return heads

    async def sweep(self) -> None:
        """See to every live game, also those that no socket is holding."""
        services = self._services
        heads = await self.catch_up()
        for count, table in enumerate(list(self._held.values()), 1):
            table.tend()
            if count % TENDED_AT_ONCE == 0:
                await asyncio.sleep(0.001)

        now_ms = services.pulse.now_ms()
        for game_id, (_seq, deadline_ms) in heads.items():
            overdue = deadline_ms is not None and deadline_ms <= now_ms
            if overdue and (late := await self._hold(game_id)):
                services.tasks.spawn(late.expire())

        await self._report_absences()

        for game_id, table in list(self._held.items()):
            if not table.in_use and monotonic() - table.used_at > IDLE_S:
                self._held.pop(game_id).close()

    async def _report_absences(self) -> None:
        """A dead worker leaves thousands, who are logging in elsewhere: so look again each time."""
        read, until = self._services.read, monotonic() + SWEEP_INTERVAL_S
        unreported = []
        for game_id, seat in await read(presence.absent_seats):
            table = self._held.get(game_id)
            if table and table.record.state.is_away(seat):
                table.used_at = monotonic()
            else:
                unreported.append(game_id)
        while unreported and monotonic() < until:
            some, unreported = unreported[:REPORTED_AT_ONCE], unreported[REPORTED_AT_ONCE:]
            absent = await read(presence.absent_seats, some)
            await asyncio.gather(*(self._report_absence(*each) for each in absent))

    async def _report_absence(self, game_id: str, seat: int) -> None:
        table = await self._hold(game_id)
        if table and not table.has_socket(seat):
            await table.act(Disconnect(seat))

    async def _hold(self, game_id: str) -> Table | None:
        if table := self._held.get(game_id):
            table.used_at = monotonic()
            return table
        if game_id not in self._loading:
            self._loading[game_id] = asyncio.create_task(self._load(game_id))
        return await asyncio.shield(self._loading[game_id])

    async def _load(self, game_id: str) -> Table | None:
        try:
            record = await self._services.read(records.load, game_id)
            if record is None:
                return None
            table = Table(record, self._services)
            await table.subscribe()
            self._held[game_id] = table
            return table
        finally:
            del self._loading[game_id]
