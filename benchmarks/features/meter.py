"""Counts this process's time, queries and transactions, on all its threads."""

import gc
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from time import clock_gettime, perf_counter, process_time, thread_time
from typing import Any, NamedTuple

from django.db.backends.signals import connection_created


class Cost(NamedTuple):
    ms: float  # of CPU, PostgreSQL's included
    queries: float | None = None
    lock_ms: float | None = None  # its longest transaction or lone write, by the clock


class Meter:
    """Make it before the first query. It prints any query that takes over `slow_ms` of CPU."""

    def __init__(self, slow_ms: float) -> None:
        self._costs: dict[str, list[Cost]] = defaultdict(list)
        self._slow_ms = slow_ms
        self._feature = ""
        self._queries = 0
        self._database_s = self._lock_s = 0.0
        connection_created.connect(self._watch, weak=False)

    @contextmanager
    def __call__(self, feature: str, *, times: int = 1) -> Iterator[None]:
        """A feature's name is its group's, a colon, and its own."""
        gc.disable()  # the server collects by the clock, and not within a request
        self._feature, self._queries, self._database_s, self._lock_s = feature, 0, 0, 0
        cpu_s = process_time()
        yield
        ms = (process_time() - cpu_s + self._database_s) * 1000
        self.note(feature, Cost(ms / times, self._queries / times, self._lock_s * 1000))
        self._feature = ""
        gc.enable()

    def note(self, feature: str, cost: Cost) -> None:
        self._costs[feature].append(cost)

    def least(self) -> dict[str, Cost]:
        """Of each feature's runs. The first also compiles templates and fills caches."""
        return {name: Cost(*map(_least, *runs)) for name, runs in self._costs.items()}

    def _watch(self, connection: Any, **_signal: Any) -> None:
        if self._count not in connection.execute_wrappers:
            connection.execute_wrappers.append(self._count)

    def _count(self, execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
        connection, began = arguments[-1]["connection"], perf_counter()
        remote = connection.vendor == "postgresql"
        cpu_s = partial(_cpu_s, connection.connection.info.backend_pid) if remote else thread_time

        def unlocked() -> None:
            self._lock_s = max(self._lock_s, perf_counter() - began)

        if connection.in_atomic_block and not connection.run_on_commit:
            connection.on_commit(unlocked)
        before_s = cpu_s()
        result = execute(sql, *arguments)
        took_s = cpu_s() - before_s
        self._queries += 1
        self._database_s += took_s if remote else 0
        if sql.lstrip().startswith(("INSERT", "UPDATE", "DELETE")):
            unlocked()
        if self._feature and took_s * 1000 > self._slow_ms:
            print(f"{self._feature}: {took_s * 1000:.0f} ms: {' '.join(sql.split())}", flush=True)
        return result


def _cpu_s(pid: int) -> float:
    """By Linux's clock for that process, since psutil's ticks are longer than most queries."""
    return clock_gettime(~pid << 3 | 2)


def _least(*figures: Any) -> Any:
    return None if None in figures else min(figures)
