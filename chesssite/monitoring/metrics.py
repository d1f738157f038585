"""Answers a scrape for all of a server's workers, whichever of them gets it."""

import asyncio
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from hmac import compare_digest
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from prometheus_client import generate_latest, multiprocess
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from games.live.database import Unavailable
from games.live.worker import Worker
from games.meters import REGISTRY
from games.models import Game, Presence, SiteClock

FOLDER = "PROMETHEUS_MULTIPROC_DIR"  # prometheus_client reads it when it is imported
DATABASE_TIMEOUT_S = 2


@contextmanager
def shared_by(workers: int) -> Iterator[None]:
    """Workers that start meanwhile keep their numbers in files, which any of them can add up."""
    if workers == 1 or not settings.METRICS_TOKEN:
        yield
        return
    with TemporaryDirectory(prefix="chesssite-metrics-") as folder:
        os.environ[FOLDER] = folder
        yield


def authorizes(authorization: str) -> bool:
    """By a token and never by address, since behind a proxy everyone may seem to be local."""
    scheme, _space, token = authorization.partition(" ")
    expected = settings.METRICS_TOKEN
    matches = compare_digest(token.encode(), expected.encode())
    return bool(expected) and scheme.lower() == "bearer" and matches


async def scrape(worker: Worker) -> str:
    site: list[Metric] = []
    with suppress(Unavailable, TimeoutError):  # the rest matters most when the database is away
        site = await asyncio.wait_for(worker.read(_of_the_site), DATABASE_TIMEOUT_S)
    return await asyncio.to_thread(lambda: generate_latest(_Scrape(site)).decode())


def _of_the_site() -> list[Metric]:
    online = Presence.objects.values("user_id").distinct().count()
    live = Game.objects.filter(ended_at=None).count()
    outages = SiteClock.objects.get().outages
    return [
        GaugeMetricFamily("chesssite_people_online", "People online, on the whole site.", online),
        GaugeMetricFamily("chesssite_live_games", "Live games, on the whole site.", live),
        CounterMetricFamily("chesssite_outages", "Times that the whole site was down.", outages),
    ]


@dataclass
class _Scrape(Collector):
    site: list[Metric]

    def collect(self) -> Iterator[Metric]:
        yield from self.site
        if folder := os.environ.get(FOLDER):
            _forget_dead_workers(Path(folder))
            yield from multiprocess.MultiProcessCollector(None).collect()  # type: ignore[no-untyped-call]
        else:
            yield from REGISTRY.collect()


def _forget_dead_workers(folder: Path) -> None:
    """Their gauges, that is. Their counts stay in the totals."""
    if sys.platform == "win32":
        return  # where signal 0 is not a mere question
    for path in folder.glob("gauge_live*.db"):
        try:
            os.kill(int(path.stem.rpartition("_")[2]), 0)
        except (ProcessLookupError, PermissionError):
            path.unlink(missing_ok=True)
