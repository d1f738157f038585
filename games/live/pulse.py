"""Play time: the database's clock, less every outage. All games run on it."""

import asyncio
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from time import monotonic

from django.db import transaction
from django.db.models.functions import Now

from games.live.database import Writer
from games.models import Outage, SiteClock

BEAT_INTERVAL_S = 1.0
OUTAGE_AFTER_S = 3.0
# A reading of the database's clock is a few milliseconds late. Following each one would jitter.
DRIFT_ALLOWED_MS = 25

_EPOCH = datetime.fromtimestamp(0, UTC)
_MS = timedelta(milliseconds=1)


def read_play_time() -> int:
    """For code outside a worker. Time stands still while no worker is running."""
    clock, now = _read_clock()
    if clock.newest_beat_at and _is_outage(now - clock.newest_beat_at):
        now = clock.newest_beat_at
    return (now - _EPOCH) // _MS - clock.downtime_ms


def _read_clock() -> tuple[SiteClock, datetime]:
    clocks = SiteClock.objects.annotate(now=Now())
    if not (clock := clocks.first()):
        SiteClock.objects.get_or_create(pk=1)
        clock = clocks.get()
    return clock, clock.now


def _is_outage(gap: timedelta) -> bool:
    # A gap backwards is a system clock that was set back. Leaving it out keeps play time steady.
    return abs(gap.total_seconds()) > OUTAGE_AFTER_S


class Pulse:
    """A worker's heartbeat, by which it follows play time and notices outages."""

    def __init__(self, writer: Writer, on_beat: Callable[[int], None]) -> None:
        """`on_beat` runs inside each beat's transaction, and is given the play time."""
        self._writer = writer
        self._on_beat = on_beat
        self.outages = 0  # how many the site has had
        self._offset_ms = 0
        self._fresh_until = 0.0
        self._beating: asyncio.Future[None] | None = None

    def now_ms(self) -> int:
        return int(monotonic() * 1000) + self._offset_ms

    @property
    def fresh(self) -> bool:
        """If not, we may be in an outage that is not recorded yet, and `now_ms` is too late."""
        return monotonic() < self._fresh_until

    async def fresh_now_ms(self) -> int:
        """The time to stamp an action with. Raises Unavailable."""
        if not self.fresh:
            await self.beat()
        return self.now_ms()

    async def beat(self, *, after_downtime: bool = False) -> None:
        """Raises Unavailable. `after_downtime` counts any gap since the last beat as an outage."""
        if self._beating is None or self._beating.done():
            self._beating = self._writer.run_first(self._write, after_downtime)
        await asyncio.shield(self._beating)

    def _write(self, after_downtime: bool) -> None:
        with transaction.atomic():
            # Lock first, then read the time, so that only one worker records an outage.
            SiteClock.objects.select_for_update().exists()
            clock, now = _read_clock()
            read_at = monotonic()
            last = clock.newest_beat_at
            if last and (after_downtime or _is_outage(now - last)):
                Outage.objects.create(began_at=last, ended_at=now)
                clock.downtime_ms += (now - last) // _MS
                clock.outages += 1
            clock.newest_beat_at = now
            clock.save()
            now_ms = (now - _EPOCH) // _MS - clock.downtime_ms
            self._on_beat(now_ms)
        offset_ms = now_ms - int(read_at * 1000)
        if abs(offset_ms - self._offset_ms) > DRIFT_ALLOWED_MS:
            self._offset_ms = offset_ms
        self.outages = clock.outages
        self._fresh_until = read_at + OUTAGE_AFTER_S
