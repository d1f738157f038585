"""The daily puzzle on a socket."""

from datetime import date
from typing import Any

from games.live.worker import Worker
from games.puzzles import daily
from games.puzzles.judging import Reply


class Sitting:
    """An answer that names no day is to the puzzle last shown here, even once midnight is past."""

    def __init__(self, worker: Worker, kind: str) -> None:
        self._worker = worker
        self._kind = kind
        self._shown: date | None = None

    async def show(self, user_id: int | None) -> daily.Sheet:
        read, write, day = self._worker.read, self._worker.writer.run, daily.today()
        row = await read(daily.find, self._kind, day) or await write(daily.choose, self._kind, day)
        sheet = await read(daily.show, row, user_id)
        self._shown = day
        return sheet

    async def answer(
        self, user_id: int, day: date | None, played: Any
    ) -> tuple[daily.Sheet, bool] | Reply:
        day = day or self._shown
        return await self._worker.writer.run(daily.answer, user_id, self._kind, day, played)
