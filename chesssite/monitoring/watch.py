"""Looks at a worker a few times a second, for the metrics and the log."""

import asyncio
import logging
from datetime import timedelta
from time import monotonic

from django.db.models.functions import Now
from prometheus_client import Counter, Gauge, Histogram

from games.live.worker import Worker
from games.meters import REGISTRY, SECONDS, unpublished
from games.models import Outage

logger = logging.getLogger(__name__)

INTERVAL_S = 0.25
RECENT = timedelta(seconds=10)  # a starting worker reports the outage that it ended, and no older


def _gauge(name: str, documentation: str) -> Gauge:
    return Gauge(f"chesssite_{name}", documentation, multiprocess_mode="livesum", registry=REGISTRY)


WORKERS = _gauge("workers", "Running workers.")
READY = _gauge("workers_ready", "Workers that can take a move.")
WITHOUT_REDIS = _gauge("workers_without_redis", "Workers that poll the database in Redis's place.")
SOCKETS = _gauge("sockets", "Open WebSockets.")
MOVES = Counter("chesssite_moves", "People's moves that were stored.", registry=REGISTRY)
LOOP_LAG = Histogram(
    "chesssite_event_loop_lag_seconds",
    "How late a worker's timer fired.",
    buckets=SECONDS,
    registry=REGISTRY,
)


class Watch:
    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._outages = 0
        self._stalled = False

    def start(self) -> None:
        WORKERS.set(1)
        self._look()
        self._worker.tasks.repeat(self._wait_and_look, every_s=0)

    async def _wait_and_look(self) -> None:
        due_at = monotonic() + INTERVAL_S
        await asyncio.sleep(INTERVAL_S)
        LOOP_LAG.observe(max(monotonic() - due_at, 0))
        self._look()

    def _look(self) -> None:
        worker = self._worker
        READY.set(worker.healthy)
        WITHOUT_REDIS.set(worker.layer.losing)
        SOCKETS.set(len(worker.gate))
        MOVES.inc(unpublished.moves)
        unpublished.moves = 0

        if self._stalled and worker.pulse.fresh:
            logger.warning("The database is back.")
        elif not self._stalled and not worker.pulse.fresh:
            logger.warning("The database is not taking writes, so this worker takes no moves.")
        self._stalled = not worker.pulse.fresh
        if self._outages != worker.pulse.outages:
            self._outages = worker.pulse.outages
            worker.tasks.spawn(self._log_outage())

    async def _log_outage(self) -> None:
        recent = Outage.objects.filter(ended_at__gt=Now() - RECENT)
        if outage := await self._worker.read(recent.last):
            length_s = (outage.ended_at - outage.began_at).total_seconds()
            logger.warning("An outage of %.1f s is over. No clock was charged for it.", length_s)
