"""The commands and start-up, each as a process of its own, with Python's start included.

The figure is its CPU time, with its engines' and without PostgreSQL's.
"""

import os
import socket
import subprocess
import tempfile
from pathlib import Path

import psutil

from benchmarks.features import files
from benchmarks.features.history import EVENT, TEACHER
from benchmarks.features.meter import Cost, Meter
from benchmarks.features.sites import CHESSSITE, empty_database
from benchmarks.servers import wait_for_answer
from games.bots.chess import programs
from games.models import Bank, SealedRecord
from tests.support.client import PASSWORD
from tests.support.mailbox import Mailbox

GENERATED = 3


def measure(meter: Meter) -> None:
    def run(feature: str, *arguments: str | Path, typed: str = "", **environment: str) -> None:
        before = sum(os.times()[2:4])
        command = [*CHESSSITE, feature.split("`")[1], *arguments]
        done = subprocess.run(
            command,
            input=typed,
            env=os.environ | environment,
            capture_output=True,
            text=True,
            start_new_session=bool(typed),  # or a password would be read from the terminal
        )
        if done.returncode:
            raise SystemExit(done.stderr)
        meter.note(feature, Cost((sum(os.times()[2:4]) - before) * 1000))

    for server in ("runserver", "serve"):
        meter.note(f"Starting a server: {server}", _start(server))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for file, text in _files().items():
            (folder / file).write_text(text)
        small, imports, admin = "Small commands", "Importing by command", "--username=root"
        run(f"{small}: `kick`", TEACHER)
        run(f"{small}: `verify_record`", folder / "match.json")
        run(f"{small}: `pair_round`", EVENT)
        run(f"{small}: `createsuperuser`", "--noinput", admin, "--email=root@example.org")
        run(f"{small}: `changepassword`", "root", typed=f"{PASSWORD}\n" * 2)
        with Mailbox() as mailbox:
            run(f"{small}: `sendtestemail`", "root@example.org", EMAIL_URL=mailbox.url)
        run(f"{small}: `write_schemas`", folder / "schemas")
        run(f"{imports}: `import_pgn`, {files.GAMES} games", folder / "games.pgn")
        run(f"{imports}: `import_puzzles`, {files.PUZZLES} puzzles", folder / "puzzles.csv")
        run(f"{imports}: `import_roster`", folder / "roster.csv", "--class", "New")
        run(f"{imports}: `import_trf`", folder / "event.trf")
        for bank in (Bank.CHESS, Bank.BACKGAMMON):
            name = f"Making {GENERATED} puzzles: `generate_puzzles`, {bank}"
            if bank == Bank.BACKGAMMON or programs.stockfish():
                run(name, bank, f"--count={GENERATED}", "--seed=2")
        run("`backup`", folder / "backup")
        with empty_database(postgresql=bool(os.environ["DATABASE_URL"])) as url:
            elsewhere = {"CHESSSITE_DATA_DIR": str(folder / "restored"), "DATABASE_URL": url}
            run("`restore`", folder / "backup", **elsewhere)


def _files() -> dict[str, str]:
    return {
        "match.json": SealedRecord.objects.all()[0].text,
        "games.pgn": files.pgn(files.GAMES),
        "puzzles.csv": files.puzzles(),
        "roster.csv": files.roster(25),
        "event.trf": files.report(),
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
