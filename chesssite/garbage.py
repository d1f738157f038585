"""Keeps Python's cycle collector from stopping the games.

Python collects when the heap has grown. Moves replace objects and add none, so the young ones
pile up into one long pause, and a full collection comes just when a crowd is arriving.
"""

import gc
from time import monotonic

from games.live.worker import Worker

YOUNG_INTERVAL_S = 0.5
# A full collection walks every open socket's objects, so the more there are, the rarer it is.
MIN_FULL_INTERVAL_S = 60.0
FULL_INTERVAL_S_A_SOCKET = 0.5
NEVER = 2**31 - 1


def collect_by_the_clock(worker: Worker) -> None:
    gc.collect()
    gc.freeze()  # what is loaded by now lives for ever
    gc.set_threshold(10_000, 1, NEVER)
    full_at = monotonic()

    async def collect() -> None:
        nonlocal full_at
        interval_s = max(MIN_FULL_INTERVAL_S, FULL_INTERVAL_S_A_SOCKET * len(worker.gate))
        if monotonic() - full_at < interval_s:
            gc.collect(1)
        else:
            gc.collect()
            full_at = monotonic()

    worker.tasks.repeat(collect, every_s=YOUNG_INTERVAL_S)
