"""A chess engine's process."""

import re
import subprocess
from typing import NamedTuple

import chess
from chess.engine import EngineError, Limit, UciProtocol

from games.bots.engine import EngineFailed, Program, end, environment, terminate

MAX_OUTPUT_BYTES = 128 * 1024  # for one search: the event loop has to read it
MATE_CP = 100_000

_SCORE = re.compile(r"info .*?\bdepth (\d{1,3}) .*?\bscore (cp|mate) (-?\d{1,9})( \w+bound)?")


class Search(NamedTuple):
    board: chess.Board
    depth: int


class Advice(NamedTuple):
    move: chess.Move  # legal
    score_cp: int | None  # for the side to move


class Score(NamedTuple):
    """One that an engine gave on its way, for the side to move."""

    depth: int
    unit: str  # cp or mate
    value: int
    bound: str  # lowerbound or upperbound. Empty if it is exact


class _Protocol(UciProtocol):
    def __init__(self) -> None:
        super().__init__()
        self.output_bytes = 0
        self.scores: list[Score] = []
        self.score_cp: int | None = None
        self.lower_bounds_cp: dict[int, int] = {}  # by depth

    def send_line(self, line: str) -> None:
        stdin = self.transport and self.transport.get_pipe_transport(0)
        if stdin and not stdin.is_closing():  # uvloop would raise
            super().send_line(line)

    def pipe_data_received(self, fd: int, data: bytes | str) -> None:
        self.output_bytes += len(data)
        if self.output_bytes <= MAX_OUTPUT_BYTES:
            super().pipe_data_received(fd, data)
        elif self.transport:
            terminate(self.transport)

    def line_received(self, line: str) -> None:
        # sunfish reports only bounds, and its last is often far out. python-chess keeps just that.
        if found := _SCORE.match(line):
            depth, score = int(found[1]), int(found[3])
            self.scores.append(Score(depth, found[2], score, (found[4] or "").strip()))
            if found[2] == "mate":
                score = MATE_CP if score > 0 else -MATE_CP
            if found[4] is None:
                self.score_cp = score
            elif found[4] == " lowerbound":
                self.lower_bounds_cp[depth] = max(score, self.lower_bounds_cp.get(depth, score))

    def best_known_score_cp(self) -> int | None:
        if self.score_cp is not None:
            return self.score_cp
        # The deepest search may have been cut short.
        bounds = self.lower_bounds_cp
        return max((bounds[depth] for depth in sorted(bounds)[-2:]), default=None)


class UciEngine:
    def __init__(self, program: Program) -> None:
        self.program = program
        self._protocol: _Protocol | None = None

    @property
    def name(self) -> str:
        """What it calls itself, once it has started."""
        return (self._protocol and self._protocol.id.get("name")) or self.program.name

    @property
    def scores(self) -> list[Score]:
        """Those of the last search."""
        return self._protocol.scores if self._protocol else []

    async def start(self) -> None:
        try:
            _transport, self._protocol = await _Protocol.popen(
                self.program.launched(), stderr=subprocess.DEVNULL, env=environment()
            )
            await self._protocol.initialize()
        except (EngineError, NotImplementedError, OSError) as error:
            raise EngineFailed(f"did not start as a UCI engine: {error}") from None

    async def answer(self, question: Search, think_s: float) -> Advice:
        board, depth = question
        protocol = self._protocol
        assert protocol is not None
        protocol.output_bytes, protocol.score_cp, protocol.lower_bounds_cp = 0, None, {}
        protocol.scores = []
        shown = board
        if board.chess960 and "UCI_Chess960" not in protocol.options:
            shown = _without_castling(board)
        try:
            # A new game each time, or what it learnt at one level would help it at another.
            result = await protocol.play(shown, Limit(think_s, depth), game=object())
        except EngineError as error:
            flooded = protocol.output_bytes > MAX_OUTPUT_BYTES
            raise EngineFailed("wrote too much" if flooded else f"failed: {error}") from None
        if not result.move or not board.is_legal(result.move):
            raise EngineFailed("gave no legal move")
        return Advice(result.move, protocol.best_known_score_cp())

    async def close(self) -> None:
        protocol, self._protocol = self._protocol, None
        if protocol and protocol.transport:
            await end(protocol.transport, protocol.returncode)


def _without_castling(board: chess.Board) -> chess.Board:
    """A Chess960 board, with no castling in its move stack, as a standard one."""
    standard = board.root()
    standard.chess960, standard.castling_rights = False, chess.BB_EMPTY
    for move in board.move_stack:
        standard.push(move)
    return standard
