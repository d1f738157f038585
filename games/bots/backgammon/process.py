"""The server's end of the engine's process."""

import asyncio
import subprocess
import sys
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from games.bots.backgammon.question import Choice, Question
from games.bots.engine import EngineFailed, Program, end, environment, terminate

SAGE = Program("bgsage", (sys.executable, "-m", "games.bots.backgammon.sage"))
ROOT = Path(__file__).parents[3]  # where that module is found, installed or not
MAX_OUTPUT_BYTES = 4096  # for one answer
HURRIED_S = 1.0  # two plies can take this long on a double

A = TypeVar("A")

_choices: msgspec.json.Decoder[Choice] = msgspec.json.Decoder(Choice)


class _Lines(asyncio.SubprocessProtocol):
    def __init__(self) -> None:
        self.output = b""
        self.heard = asyncio.Event()
        self.exited: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    def connection_made(self, transport: Any) -> None:
        self.transport: asyncio.SubprocessTransport = transport

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        if len(self.output) <= MAX_OUTPUT_BYTES:
            self.output += data
        else:
            terminate(self.transport)
        self.heard.set()

    def process_exited(self) -> None:
        self.exited.set_result(None)
        self.heard.set()

    def write(self, line: bytes) -> None:
        stdin: Any = self.transport.get_pipe_transport(0)
        if not stdin.is_closing():  # uvloop would raise
            stdin.write(line + b"\n")

    async def read(self) -> bytes:
        while b"\n" not in self.output:
            if self.exited.done():
                raise EngineFailed(f"ended with status {self.transport.get_returncode()}")
            self.heard.clear()
            await self.heard.wait()
        line, _newline, self.output = self.output.partition(b"\n")
        return line


class SageEngine:
    def __init__(self, program: Program) -> None:
        self.program = program
        self._lines: _Lines | None = None

    async def start(self) -> None:
        try:
            _transport, self._lines = await asyncio.get_running_loop().subprocess_exec(
                _Lines,
                *self.program.launched(),
                stderr=subprocess.DEVNULL,
                cwd=ROOT,
                # numpy would start a thread for each core.
                env=environment() | {"OPENBLAS_NUM_THREADS": "1"},
            )
        except (NotImplementedError, OSError) as error:
            raise EngineFailed(f"did not start: {error}") from None
        await self._lines.read()

    async def answer(self, question: Question, think_s: float) -> Choice:
        choice = await self.exchange((question, think_s < HURRIED_S), _choices)
        if choice not in question.choices():
            raise EngineFailed("gave an answer that the rules refuse")
        return choice

    async def exchange(self, message: object, answers: msgspec.json.Decoder[A]) -> A:
        """A line of JSON each way."""
        assert self._lines is not None
        self._lines.write(msgspec.json.encode(message))
        try:
            return answers.decode(await self._lines.read())
        except (msgspec.DecodeError, ValueError):
            raise EngineFailed("gave an answer that cannot be read") from None

    async def close(self) -> None:
        lines, self._lines = self._lines, None
        if lines:
            await end(lines.transport, lines.exited)
