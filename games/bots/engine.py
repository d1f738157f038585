"""What every engine has in common: it is a process of its own, and nothing it says is trusted."""

import asyncio
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, Protocol, TypeVar

LAUNCHER = (sys.executable, "-I", "-S", str(Path(__file__).with_name("launcher.py")))

_OUR_VARIABLES = ("CHESSSITE_", "DJANGO_", "DATABASE_URL", "EMAIL_URL", "REDIS_URL")

Question_contra = TypeVar("Question_contra", contravariant=True)
Answer_co = TypeVar("Answer_co", covariant=True)


class Program(NamedTuple):
    name: str
    command: tuple[str, ...]

    def launched(self) -> list[str]:
        """The command, at low priority and bound to this process's life."""
        return [*LAUNCHER, str(os.getpid()), *self.command]


class EngineFailed(Exception):
    """The message says how, and follows the engine's name."""


class Engine(Protocol[Question_contra, Answer_co]):
    """After a failure or a cancelled call, it is good only for `close`."""

    program: Program

    async def start(self) -> None: ...

    async def answer(self, question: Question_contra, think_s: float) -> Answer_co: ...

    async def close(self) -> None: ...


def environment() -> dict[str, str]:
    """Ours, without the site's secrets."""
    return {k: v for k, v in os.environ.items() if not k.startswith(_OUR_VARIABLES)}


def terminate(transport: asyncio.SubprocessTransport) -> None:
    if transport.get_returncode() is None:
        with suppress(ProcessLookupError):
            transport.terminate()


async def end(transport: asyncio.SubprocessTransport, exited: asyncio.Future[Any]) -> None:
    terminate(transport)
    # Closing the transport kills the launcher, which must first end the engine.
    await asyncio.wait([exited], timeout=5)
    transport.close()
