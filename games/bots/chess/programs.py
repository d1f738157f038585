"""Finds the UCI engines on this machine."""

import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from games.bots.engine import Program

# hatch_build.py puts it there.
SUNFISH = Path(__file__).parents[1] / "bundled" / "sunfish.py"


def stockfish() -> Program | None:
    # Debian's lands in /usr/games, which is not on a service's PATH.
    path = shutil.which("stockfish") or shutil.which("stockfish", path="/usr/games")
    return Program("Stockfish", (path,)) if path else None


def sunfish() -> Program | None:
    command = (sys.executable, "-E", "-S", str(SUNFISH))
    return Program("sunfish", command) if SUNFISH.exists() else None


def available(own_command: Sequence[str] = ()) -> list[Program]:
    """In order of preference, the operator's own first."""
    own = Program("CHESSSITE_ENGINE", tuple(own_command)) if own_command else None
    return [program for program in (own, stockfish(), sunfish()) if program]
