"""The two threads through which a worker's event loop uses the database."""

import asyncio
import threading
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, ParamSpec, TypeVar

from games import meters
from games.live import journal
from games.live.line import Line
from games.live.line import Unavailable as Unavailable
from games.live.line import guarded as guarded

P = ParamSpec("P")
T = TypeVar("T")
Job = tuple[Callable[[], Any], asyncio.Future[Any]]
Futures = Sequence[asyncio.Future[Any]]
Append = tuple[journal.Row, asyncio.Future[bool]]


class Reader:
    """Reads on one thread that keeps its connection, which `database_sync_to_async` would not."""

    def __init__(self) -> None:
        self._line = Line()
        self._thread = ThreadPoolExecutor(1, "reader", initializer=self._line.open)

    def __call__(
        self, query: Callable[P, T], *args: P.args, **kwargs: P.kwargs
    ) -> asyncio.Future[T]:
        call = partial(query, *args, **kwargs)
        return asyncio.get_running_loop().run_in_executor(self._thread, self._line.call, call)

    async def stop(self) -> None:
        await asyncio.wrap_future(self._thread.submit(self._line.close))
        self._thread.shutdown()


class Writer:
    """Makes all of a worker's writes, so that they never wait on each other for SQLite's lock.

    Journal rows go first, and together: a lone move is committed at once, and those that arrive
    meanwhile share the next statement and its fsync. Other jobs run one at a time in between.
    """

    def __init__(self) -> None:
        self._gathering: list[Append] = []
        self._appends: deque[Append] = deque()
        self._jobs: deque[Job] = deque()
        self._wake = threading.Event()
        self._line = Line()
        self._running = False

    def start(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._running = True
        self._thread = threading.Thread(target=self._work, name="writer", daemon=True)
        self._thread.start()

    async def stop(self) -> None:
        """Once what is queued has been done."""
        self._running = False
        self._wake.set()
        await asyncio.to_thread(self._thread.join)

    def append(self, row: journal.Row) -> asyncio.Future[bool]:
        """Resolves once the row is on disk, or to False if another has its place."""
        future: asyncio.Future[bool] = self._loop.create_future()
        if not self._gathering:
            # Not yet: the frames that were read along with this one belong in its batch.
            self._loop.call_soon(self._hand_over)
        self._gathering.append((row, future))
        return future

    def run(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> asyncio.Future[T]:
        return self._queue(self._jobs.append, partial(job, *args, **kwargs))

    def run_first(
        self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs
    ) -> asyncio.Future[T]:
        """As `run`, for what must not wait behind a crowd that is logging in."""
        return self._queue(self._jobs.appendleft, partial(job, *args, **kwargs))

    def _queue(self, add: Callable[[Job], None], call: Callable[[], T]) -> asyncio.Future[T]:
        if not self._running:
            raise Unavailable
        future: asyncio.Future[T] = self._loop.create_future()
        add((call, future))
        self._wake.set()
        return future

    def _hand_over(self) -> None:
        self._appends.extend(self._gathering)
        self._gathering = []
        self._wake.set()

    # The rest runs on the thread.

    def _work(self) -> None:
        self._line.open()
        while self._running or self._appends or self._jobs:
            self._wake.clear()
            if self._running and not self._appends and not self._jobs:
                self._wake.wait()
            if self._appends:
                self._write_batch()
            if self._jobs:
                self._run_job()
        self._line.close()

    def _write_batch(self) -> None:
        size = min(len(self._appends), journal.MAX_BATCH)
        rows, futures = zip(*[self._appends.popleft() for _n in range(size)], strict=True)
        with meters.COMMIT_SECONDS.time():
            self._answer(futures, lambda: journal.append(rows))
        meters.COMMIT_ROWS.observe(size)

    def _run_job(self) -> None:
        call, future = self._jobs.popleft()
        self._answer([future], lambda: [call()])

    def _answer(self, futures: Futures, work: Callable[[], Sequence[Any]]) -> None:
        try:
            results = self._line.call(work)
        except Exception as error:
            results = [error] * len(futures)
        self._loop.call_soon_threadsafe(_settle, futures, results)


def _settle(futures: Futures, results: Sequence[Any]) -> None:
    for future, result in zip(futures, results, strict=True):
        if future.cancelled():
            continue
        if isinstance(result, Exception):
            future.set_exception(result)
        else:
            future.set_result(result)
