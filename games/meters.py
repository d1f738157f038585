"""What live play measures as it goes. `chesssite.monitoring` publishes it."""

from dataclasses import dataclass

from prometheus_client import CollectorRegistry, Counter, Histogram

REGISTRY = CollectorRegistry()
SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5)

COMMIT_SECONDS = Histogram(
    "chesssite_commit_seconds",
    "Time taken to store a batch of journal rows.",
    buckets=SECONDS,
    registry=REGISTRY,
)
COMMIT_ROWS = Histogram(
    "chesssite_commit_rows",
    "Journal rows in a batch.",
    buckets=(1, 2, 5, 10, 25, 50, 100, 250, 500, 1000),
    registry=REGISTRY,
)
DATABASE_FAILURES = Counter(
    "chesssite_database_failures", "Live play's reads and writes that failed.", registry=REGISTRY
)
REDIS_FAILURES = Counter(
    "chesssite_redis_failures", "Attempts to reach Redis that failed.", registry=REGISTRY
)


@dataclass(slots=True)
class Unpublished:
    """Plain numbers, for where a Counter's lock would cost too much. Only the event loop's."""

    moves: int = 0


unpublished = Unpublished()
