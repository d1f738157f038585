"""Fake engines, and a look at their processes."""

import shlex
import sys
from pathlib import Path

import psutil

from games.bots.engine import Program

SCRIPT = Path(__file__).with_name("fake_engine.py")
SAGE_SCRIPT = SCRIPT.with_name("fake_sage.py")


class Fake:
    """A `sound` one plays the legal move that sorts first."""

    def __init__(self, manner, log, script=SCRIPT):
        self.log = log
        log.touch()
        self.program = Program(manner, (sys.executable, str(script), manner, str(log)))
        self.setting = shlex.join(self.program.command)

    def heard(self, command):
        """The process id and the rest of the line, for each time that it got the command."""
        lines = [line.split(" ", 2) for line in self.log.read_text().splitlines()]
        return [(int(pid), " ".join(rest)) for pid, word, *rest in lines if word == command]

    @property
    def pids(self):
        return [pid for pid, _rest in self.heard("started")]

    @property
    def running(self):
        return [pid for pid in self.pids if is_running(pid)]


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
