"""Counts this process's CPU time and queries, on all its threads."""

import gc
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import process_time
from typing import Any, NamedTuple

from django.db.backends.signals import connection_created


class Cost(NamedTuple):
    cpu_ms: float
    queries: float | None = None


class Meter:
    """Make it before the first query."""

    def __init__(self) -> None:
        self._costs: dict[str, list[Cost]] = defaultdict(list)
        self._queries = 0
        connection_created.connect(self._watch, weak=False)

    @contextmanager
    def __call__(self, feature: str, *, times: int = 1) -> Iterator[None]:
        gc.disable()  # the server collects by the clock, and not within a request
        cpu_s, queries = process_time(), self._queries
        yield
        cpu_ms = (process_time() - cpu_s) * 1000
        self.note(feature, Cost(cpu_ms / times, (self._queries - queries) / times))
        gc.enable()

    def note(self, feature: str, cost: Cost) -> None:
        self._costs[feature].append(cost)

    def least(self) -> dict[str, Cost]:
        """Of each feature's runs. The first also compiles templates and fills caches."""
        return {feature: min(costs) for feature, costs in self._costs.items()}

    def _watch(self, connection: Any, **_signal: Any) -> None:
        if self._count not in connection.execute_wrappers:
            connection.execute_wrappers.append(self._count)

    def _count(self, execute: Callable[..., Any], *arguments: Any) -> Any:
        self._queries += 1
        return execute(*arguments)
