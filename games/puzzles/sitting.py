"""The daily puzzle on a socket."""

from datetime import date
from functools import partial
from typing import Any

from games.live.chores import aside
from games.live.worker import Worker
from games.models import DailyPuzzle
from games.puzzles import daily
from games.puzzles.judging import Reply


class Sitting:
    """An answer that names no day is to the puzzle last shown here, even once midnight is past."""

    def __init__(self, worker: Worker, kind: str) -> None:
        self._worker = worker
        self._kind = kind
        self._shown: date | None = None

    async def show(self, user_id: int | None) -> daily.Sheet:
        todays = await self._todays()
        sheet = await self._worker.read(daily.show, todays, user_id)
        self._shown = todays.day
        return sheet

    async def answer(
        self, user_id: int, day: date | None, played: Any
    ) -> tuple[daily.Sheet, bool] | Reply:
        todays = await self._todays()
        day = day or self._shown or todays.day
        return await self._worker.writer.run(daily.answer, user_id, self._kind, day, played)

    async def _todays(self) -> DailyPuzzle:
        """Not chosen by the writer, since moves would wait while it stored a release's bank."""
        day = daily.today()
        found = await self._worker.read(daily.find, self._kind, day)
        return found or await aside(partial(daily.choose, self._kind, day))
