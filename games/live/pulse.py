"""Play time: the database's clock, less every outage. All games run on it."""

import asyncio
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from time import monotonic

from django.db import transaction
from django.db.models.functions import Now

from games.live import journal
from games.live.database import Unavailable, Writer
from games.models import Heartbeat, Outage, SiteClock

BEAT_INTERVAL_S = 1.0
OUTAGE_AFTER_S = 3.0
# A shorter silence is enough for a worker that has just started, or whose last beat failed.
SUSPECTED_OUTAGE_AFTER_S = 1.5 * BEAT_INTERVAL_S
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


def _newest_beat() -> tuple[datetime | None, float]:
    """That of a worker which has not said goodbye, and its age in seconds."""
    clock, now = _read_clock()
    if clock.newest_beat_at is None or not Heartbeat.objects.exists():
        return None, 0
    return clock.newest_beat_at, abs((now - clock.newest_beat_at).total_seconds())


def _is_outage(gap: timedelta, after_s: float = OUTAGE_AFTER_S) -> bool:
    # A gap backwards is a system clock that was set back. Leaving it out keeps play time steady.
    return abs(gap.total_seconds()) > after_s


class Pulse:
    """A worker's heartbeat, by which it follows play time and notices outages."""

    def __init__(self, writer: Writer, on_beat: Callable[[int], None]) -> None:
        """`on_beat` runs inside each beat's transaction, and is given the play time."""
        self._writer = writer
        self._on_beat = on_beat
        self.outages = 0  # how many the site has had
        self._offset_ms = 0
        self._fresh_until = 0.0
        self._suspicious = True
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

    async def listen_for_others(self) -> None:
        """Before the first beat: a recent one may be the last of a worker that was killed."""
        first, age_s = await self._writer.run(_newest_beat)
        newest = first
        while first and newest == first and age_s <= SUSPECTED_OUTAGE_AFTER_S:
            await asyncio.sleep(BEAT_INTERVAL_S / 10)
            newest, age_s = await self._writer.run(_newest_beat)

    async def beat(self) -> None:
        """Raises Unavailable."""
        # A beat that was held up after it had read the time knows nothing of that outage.
        for _attempt in range(2):
            if self._beating is None or self._beating.done():
                self._beating = self._writer.run_first(self._write)
            await asyncio.shield(self._beating)
            if self.fresh:
                return
        raise Unavailable

    def _write(self) -> None:
        suspicious, self._suspicious = self._suspicious, True
        with transaction.atomic():
            # Lock first, then read the time, so that only one worker records an outage.
            SiteClock.objects.select_for_update().exists()
            journal.rehearse()
            clock, now = _read_clock()
            read_at = monotonic()
            last = clock.newest_beat_at
            after_s = OUTAGE_AFTER_S
            if suspicious:
                after_s = SUSPECTED_OUTAGE_AFTER_S if Heartbeat.objects.exists() else 0
            if last and _is_outage(now - last, after_s):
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
        self._suspicious = False
        self._fresh_until = read_at + OUTAGE_AFTER_S
