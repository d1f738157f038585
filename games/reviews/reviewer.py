"""Works through the queue, one review at a time, in an engine process of its own."""

import asyncio
import logging
from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import Any

import msgspec

from games.archive.pacing import Pacer
from games.bots.engine import EngineFailed
from games.bots.pool import within
from games.live.broadcasts import wait_or_poll
from games.live.chat import plain_text
from games.live.chores import aside
from games.live.database import Unavailable
from games.live.tasks import Tasks
from games.live.worker import Worker
from games.models import Review
from games.models.review import MAX_ENGINE_LENGTH
from games.reviews import queue
from games.reviews.catalogue import STUDIES
from games.reviews.study import Study, when_idle
from games.sockets.asgi import Message

logger = logging.getLogger(__name__)

POLL_INTERVAL_S = 5.0  # a request is broadcast as well
SAVE_INTERVAL_S = 1.0
HUNG_S = 60.0  # long, since on a busy machine the engine hardly runs
TRIES_AN_ENGINE = 2
AFTER_A_FAILURE = timedelta(seconds=3)
WHILE_IN_PLAY = timedelta(seconds=30)


class Reviewer:
    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._tasks = Tasks()
        self._asked = asyncio.Event()

    async def start(self, *, alone: bool) -> None:
        if alone:
            await self._worker.writer.run(queue.take_over)
        await self._worker.layer.listen(queue.GROUP, self._on_request)
        self._asked.set()
        self._tasks.repeat(self._attend, every_s=0)

    async def stop(self) -> None:
        """Before the worker stops, so that a review in hand goes back to the queue."""
        self._worker.layer.unlisten(queue.GROUP, self._on_request)
        await self._tasks.cancel_all()

    async def work_off(self) -> None:
        """Until no review is free to take."""
        while game_id := await self._worker.read(queue.next_free):
            if review := await self._worker.writer.run(queue.claim, game_id):
                await _Job(self._worker, review).run()

    def _on_request(self, _message: Message) -> None:
        self._asked.set()

    async def _attend(self) -> None:
        await wait_or_poll(self._asked, POLL_INTERVAL_S)
        self._asked.clear()
        await self.work_off()


class _Job:
    """One try at one review."""

    def __init__(self, worker: Worker, review: Review) -> None:
        self._write = worker.writer.run
        self._review = review
        self._kind = STUDIES[review.game.kind]
        self._programs = self._kind.programs()
        self._findings: list[Any] = []
        self._unsaved: dict[str, Any] = {}

    async def run(self) -> None:
        work = asyncio.create_task(self._try())
        try:
            while not (await asyncio.wait([work], timeout=SAVE_INTERVAL_S))[0]:
                if not await self._write(queue.renew, self._review, **self._progress()):
                    return
            await self._write(queue.release, self._review, **self._progress() | work.result())
        except asyncio.CancelledError:
            # Not awaited, since a stopping worker cancels again. Its writer finishes what it has.
            with suppress(Unavailable):
                self._write(queue.release, self._review, **self._progress()).cancel()
            raise
        finally:
            work.cancel()
            await asyncio.wait([work])

    def _progress(self) -> dict[str, Any]:
        changes, self._unsaved = self._unsaved, {}
        if "examined" in changes:
            changes["text"] = msgspec.json.encode(self._findings).decode()
        return changes

    async def _try(self) -> dict[str, Any]:
        """What to release the review with."""
        try:
            study = await aside(partial(self._kind, self._review.game, Pacer()))
            if not study.questions:
                return {"state": Review.State.FAILED, "hitch": Review.Hitch.EMPTY}
            if await aside(study.is_in_play):
                return {"rest": WHILE_IN_PLAY, "hitch": Review.Hitch.IN_PLAY}
            self._unsaved |= {"hitch": "", "total": len(study.questions)}
            engine = await self._examine(study)
            report = await aside(partial(study.report, engine, self._findings))
        except Unavailable:
            return {"rest": AFTER_A_FAILURE}
        except EngineFailed as failure:
            logger.warning("Reviewing %s: %s.", self._review.pk, failure)
            return self._failed()
        except Exception:  # counted too, or this game would be tried for ever
            logger.exception("Reviewing %s failed", self._review.pk)
            return self._failed()
        return {"state": Review.State.DONE, "text": msgspec.json.encode(report).decode()}

    async def _examine(self, study: Study) -> str:
        """Returns the engine's name."""
        review = self._review
        if not self._programs:
            raise EngineFailed("no engine is installed")
        program = self._programs[min(review.failures // TRIES_AN_ENGINE, len(self._programs) - 1)]
        examiner = study.examiner(when_idle(program))
        try:
            await within(HUNG_S, examiner.start(), "start")
            name = plain_text(examiner.name)[:MAX_ENGINE_LENGTH]
            if name == review.engine:  # two engines' scores cannot be compared
                self._findings = msgspec.json.decode(review.text, type=list[study.finding])  # type: ignore[name-defined]
            self._unsaved |= {"engine": name, "examined": len(self._findings)}
            for question in study.questions[len(self._findings) :]:
                self._findings.append(await within(HUNG_S, examiner.examine(question), "answer"))
                self._unsaved["examined"] = len(self._findings)
        except EngineFailed as failure:
            raise EngineFailed(f"{program.name} {failure}") from None
        finally:
            await examiner.close()
        return name

    def _failed(self) -> dict[str, Any]:
        failures = self._review.failures + 1
        if failures < TRIES_AN_ENGINE * len(self._programs):
            return {"rest": AFTER_A_FAILURE, "failures": failures}
        return {"state": Review.State.FAILED, "hitch": Review.Hitch.ENGINE, "failures": failures}
