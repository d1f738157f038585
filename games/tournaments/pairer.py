"""Pairs a Swiss round in a process of its own, where it cannot hold up a game.

gacrux is pure Python, so in a thread it would take the interpreter from the event loop.
"""

import gc
import logging
import os
import signal
import subprocess
import sys
from pathlib import Path

import msgspec

from games.rules.game import Refusal
from games.rules.tournaments import pairing
from games.rules.tournaments.sheet import Round, Sheet

TIME_LIMIT_S = 60
NICENESS = 5  # below the games but above the computer players, since a room is waiting
COMMAND = (sys.executable, "-m", "games.tournaments.pairer")
ROOT = Path(__file__).parents[2]  # where that module is found, installed or not

logger = logging.getLogger(__name__)


def next_round(sheet: Sheet) -> Round:
    """Blocks, so call it from a thread, and outside any transaction."""
    return pairing.next_round(sheet, _ask)


def _ask(sheet: Sheet) -> Round:
    try:
        process = subprocess.run(
            COMMAND,
            input=msgspec.json.encode(sheet),
            capture_output=True,
            cwd=ROOT,
            timeout=TIME_LIMIT_S,
            check=True,
        )
        answer: Round | str = msgspec.json.decode(process.stdout, type=Round | str)
    except subprocess.TimeoutExpired:
        raise Refusal(f"No pairing was found within {TIME_LIMIT_S} seconds.") from None
    except (OSError, subprocess.CalledProcessError, msgspec.DecodeError) as error:
        said = getattr(error, "stderr", b"").decode(errors="replace")
        logger.error("Pairing failed: %s\n%s", error, said)
        raise Refusal("The pairing program failed. The server's log says how.") from None
    if isinstance(answer, str):
        raise Refusal(answer)
    return answer


def _answer() -> None:
    os.nice(NICENESS)
    gc.disable()  # a tenth of the time, spent on a process about to end
    signal.alarm(2 * TIME_LIMIT_S)  # in case the server is killed before it can end this
    sheet = msgspec.json.decode(sys.stdin.buffer.read(), type=Sheet)
    try:
        answer: Round | str = pairing.next_round(sheet)
    except Refusal as refusal:
        answer = str(refusal)
    sys.stdout.buffer.write(msgspec.json.encode(answer))


if __name__ == "__main__":
    _answer()
