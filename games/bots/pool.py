"""A few engine processes, shared by all of a worker's games. The most urgent search goes first."""

import asyncio
import heapq
import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from time import monotonic
from typing import Generic, TypeVar

from games.bots.engine import Engine, EngineFailed, Program

logger = logging.getLogger(__name__)

SIZE = 2
IDLE_S = 60.0
REST_S = 60.0  # how long a failed engine is passed over
LAST_RESORT_REST_S = 2.0  # the same, for one with no other behind it
MIN_THINK_S = 0.005
START_TIMEOUT_S = 10.0
OVERRUN_S = 2.0  # past its time for a search, an engine counts as hung

Q = TypeVar("Q")
A = TypeVar("A")


@dataclass(order=True)
class _Request(Generic[Q, A]):
    give_up_at: float
    question: Q = field(compare=False)
    think_s: float = field(compare=False)
    answer: asyncio.Future[A | None] = field(compare=False)


class Pool(Generic[Q, A]):
    def __init__(
        self,
        new_engine: Callable[[Program], Engine[Q, A]],
        programs: Sequence[Program],
        size: int = SIZE,
    ) -> None:
        self._new_engine = new_engine
        self._programs = programs
        self._size = size
        self._queue: list[_Request[Q, A]] = []
        self._runners: set[asyncio.Task[None]] = set()  # each runs one process at a time
        self._idle: list[asyncio.Future[None]] = []
        self._resting_until: dict[Program, float] = {}

    async def ask(self, question: Q, *, think_s: float, patience_s: float) -> A | None:
        """Answers within `patience_s`: with None, if no engine has by then."""
        if patience_s < MIN_THINK_S:
            return None
        answer: asyncio.Future[A | None] = asyncio.get_running_loop().create_future()
        request = _Request(monotonic() + patience_s, question, think_s, answer)
        heapq.heappush(self._queue, request)
        self._wake()
        try:
            return await asyncio.wait_for(answer, patience_s)
        except TimeoutError:
            return None

    async def stop(self) -> None:
        self._queue.clear()
        if running := [task for task in self._runners if task.cancel()]:
            await asyncio.wait(running)

    def _wake(self) -> None:
        if self._idle:
            # The one used last, so that a process we can do without stays idle, and goes.
            self._idle.pop().set_result(None)
        elif self._queue and len(self._runners) < self._size:
            task = asyncio.create_task(self._serve())
            self._runners.add(task)
            task.add_done_callback(self._on_runner_done)

    def _on_runner_done(self, task: asyncio.Task[None]) -> None:
        self._runners.discard(task)
        if self._queue:
            self._wake()

    async def _serve(self) -> None:
        engine: Engine[Q, A] | None = None
        try:
            while await self._wait_for_work():
                program = self._best_program()
                if program is None:
                    if request := self._next_request():
                        request.answer.set_result(None)
                    continue
                try:
                    if engine and engine.program != program:
                        await engine.close()
                        engine = None
                    if engine is None:
                        # No request is taken meanwhile: the other process may be free sooner.
                        engine = self._new_engine(program)
                        await within(START_TIMEOUT_S, engine.start(), "start")
                    if request := self._next_request():
                        await self._answer(request, engine)
                except EngineFailed as failure:
                    self._rest(program, failure)
                    if engine:
                        await engine.close()
                        engine = None
        finally:
            if engine:
                await engine.close()

    async def _wait_for_work(self) -> bool:
        """False after IDLE_S without any."""
        while not self._queue:
            woken = asyncio.get_running_loop().create_future()
            self._idle.append(woken)
            try:
                await asyncio.wait([woken], timeout=IDLE_S)
            finally:
                if not woken.done():
                    self._idle.remove(woken)
            if not woken.done():
                return False
        return True

    def _next_request(self) -> _Request[Q, A] | None:
        while self._queue:
            request = heapq.heappop(self._queue)
            if not request.answer.done():
                return request
        return None

    async def _answer(self, request: _Request[Q, A], engine: Engine[Q, A]) -> None:
        # With others waiting everyone thinks less, rather than the last going without.
        crowd = 1 + len(self._queue) / self._size
        think_s = min(request.think_s, (request.give_up_at - monotonic()) / 2) / crowd
        try:
            search = engine.answer(request.question, max(think_s, MIN_THINK_S))
            answer = await within(think_s + OVERRUN_S, search, "answer")
        except EngineFailed:
            heapq.heappush(self._queue, request)
            raise
        if not request.answer.done():
            request.answer.set_result(answer)

    def _best_program(self) -> Program | None:
        now = monotonic()
        return next((p for p in self._programs if self._resting_until.get(p, now) <= now), None)

    def _rest(self, program: Program, failure: EngineFailed) -> None:
        rest_s = LAST_RESORT_REST_S if program == self._programs[-1] else REST_S
        self._resting_until[program] = monotonic() + rest_s
        logger.warning("%s %s. Playing without it for %d s.", program.name, failure, rest_s)


async def within(limit_s: float, work: Awaitable[A], verb: str) -> A:
    try:
        async with asyncio.timeout(limit_s):
            return await work
    except TimeoutError:
        raise EngineFailed(f"did not {verb} in time") from None
