"""Stockfish, asked a great many small questions.

python-chess's client replays every line that the engine reports, which at these depths costs
more than the search does.
"""

import re
from subprocess import PIPE, Popen
from typing import NamedTuple

import chess

from games.bots.engine import EngineFailed, Program, environment

MATE = 10_000

_LINE = re.compile(r"info .* multipv (\d+) score (cp|mate) (-?\d+) .* pv (.+)")


class Line(NamedTuple):
    value: int  # in centipawns, for the side to move. A mate in n is MATE - n.
    at_a_glance: int  # the value of its first move at depth 1
    moves: list[str]


class Stockfish:
    def __init__(self, program: Program) -> None:
        self._process = Popen(
            program.command, stdin=PIPE, stdout=PIPE, env=environment(), text=True, bufsize=1
        )
        said = self._ask("uci", until="uciok")
        self.name = next(line[8:].strip() for line in said if line.startswith("id name "))

    def search(self, board: chess.Board, depth: int, lines: int) -> list[Line]:
        """The best lines, best first. The game must not be over."""
        question = f"setoption name MultiPV value {lines}\nposition fen {board.fen()}\n"
        found: dict[str, Line] = {}
        glances: dict[str, int] = {}
        for said in self._ask(f"{question}go depth {depth}", until="bestmove"):
            if match := _LINE.match(said):
                rank, unit, number, moves = match.groups()
                value = int(number)
                if unit == "mate":
                    value = (MATE if value > 0 else -MATE) - value
                found[rank] = Line(
                    value, glances.setdefault(moves[:5].strip(), value), moves.split()
                )
        return list(found.values())

    def close(self) -> None:
        with self._process:
            self._process.kill()

    def _ask(self, question: str, until: str) -> list[str]:
        assert self._process.stdin is not None
        assert self._process.stdout is not None
        self._process.stdin.write(f"{question}\n")
        said: list[str] = []
        for line in self._process.stdout:
            if line.startswith(until):
                return said
            said.append(line)
        raise EngineFailed("stopped")
