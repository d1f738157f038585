"""All that the queue's worker knows of a kind of game."""

import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Protocol

from games.bots.engine import Program
from games.live import journal
from games.models import Game
from games.reviews.report import Report
from games.rules.catalogue import RULES
from games.rules.game import Event

IDLE = (sys.executable, "-I", "-S", str(Path(__file__).with_name("idle.py")))

Pause = Callable[[], None]


class Examiner(Protocol):
    """An engine's process. After a failure or a cancelled call, it is good only for `close`."""

    @property
    def name(self) -> str: ...

    async def start(self) -> None: ...

    async def examine(self, question: Any) -> Any: ...

    async def close(self) -> None: ...


class Study(Protocol):
    """One game, as questions for an engine. Making it and `report` are too slow for the loop."""

    finding: Any  # the type of an answer

    def __init__(self, game: Game, pause: Pause) -> None: ...

    @property
    def questions(self) -> list[Any]: ...

    @staticmethod
    def programs() -> list[Program]:
        """In order of preference."""

    @staticmethod
    def examiner(program: Program) -> Examiner: ...

    def is_in_play(self) -> bool:
        """Whether a report would be advice for a game in progress."""

    def report(self, engine: str, findings: list[Any]) -> Report: ...


def history(game: Game, pause: Pause) -> Iterator[Event]:
    for row in journal.rows_after(game.pk, 0):
        for event in RULES[game.kind].decode(row.events):
            pause()
            yield event


def when_idle(program: Program) -> Program:
    return program._replace(command=(*IDLE, *program.command))
