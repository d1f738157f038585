"""The commands and start-up, each as a process of its own, with Python's start included."""

import os
import socket
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

import chess.pgn
import psutil

from benchmarks.features.history import EVENT, PLIES, TEACHER
from benchmarks.features.meter import Cost, Meter
from benchmarks.servers import wait_for_answer
from games.models import SealedRecord, Tournament
from games.tournaments import trf
from games.tournaments.sheets import Field
from tests.support.random_games import random_game

GAMES, PUZZLES, PUPILS = 200, 2000, 10
CHESSSITE = [sys.executable, "-m", "chesssite"]
MATE_IN_ONE = "6k1/p4ppp/8/8/8/8/8/R3K3 b - - 0 1,a7a6 a1d1 a6a5 d1d8"


def measure(meter: Meter) -> None:
    def run(name: str, *arguments: str | Path, **environment: str) -> None:
        before = sum(os.times()[2:4])
        command = [*CHESSSITE, name.split()[0], *arguments]
        done = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)
        if done.returncode:
            raise SystemExit(done.stderr)
        meter.note(f"Command {name}", Cost((sum(os.times()[2:4]) - before) * 1000))

    for server in ("runserver", "serve"):
        meter.note(f"Start-up, {server}", _start(server))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for file, text in _files().items():
            (folder / file).write_text(text)
        run("kick", TEACHER)
        run("verify_record", folder / "match.json")
        run(f"import_pgn of {GAMES} games", folder / "games.pgn")
        run(f"import_puzzles of {PUZZLES} puzzles", folder / "puzzles.csv")
        run(f"import_roster of {PUPILS} pupils", folder / "roster.csv", "--class", "New")
        run("import_trf", folder / "event.trf")
        run("pair_round", EVENT)
        run("backup", folder / "backup")
        run("restore", folder / "backup", CHESSSITE_DATA_DIR=str(folder / "restored"))


def _files() -> dict[str, str]:
    random, event = Random(0), Tournament.objects.get(pk=EVENT)
    games = (chess.pgn.Game.from_board(random_game(random, PLIES)) for _game in range(GAMES))
    puzzles = (f"new{number},{MATE_IN_ONE},1500\n" for number in range(PUZZLES))
    return {
        "match.json": SealedRecord.objects.all()[0].text,
        "games.pgn": "\n\n".join(map(str, games)),
        "puzzles.csv": "PuzzleId,FEN,Moves,Rating\n" + "".join(puzzles),
        "roster.csv": "Name\n" + "".join(f"Pupil {chr(65 + n)}\n" for n in range(PUPILS)),
        "event.trf": trf.write(event, Field.of(event).sheet(), private=True),
    }


def _start(server: str) -> Cost:
    """Until the health check answers."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [*CHESSSITE, server, f"127.0.0.1:{port}"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            wait_for_answer(process, port)
            return Cost(sum(psutil.Process(process.pid).cpu_times()[:4]) * 1000)
        finally:
            process.terminate()
