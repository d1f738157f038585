"""A UCI engine that misbehaves as told: python fake_engine.py MANNER LOG

It adds a line to the log for each command: its process id, and the command.
"""

import os
import signal
import sys
import time
from pathlib import Path

import chess

manner, log = sys.argv[1], Path(sys.argv[2])


def note(line):
    with log.open("a") as file:
        file.write(f"{os.getpid()} {line}\n")


def say(line):
    print(line, flush=True)  # noqa: T201


def hang():
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    time.sleep(120)


def read_position(words):
    start, _word, moves = " ".join(words).partition(" moves ")
    board = chess.Board() if start == "startpos" else chess.Board(start.removeprefix("fen "))
    for uci in moves.split():
        board.push_uci(uci)
    return board


def go(board, words):
    if manner == "dies":
        os._exit(1)
    if manner == "hangs":
        hang()
    while manner == "floods":
        say("info string " + "la" * 500)
    if manner == "ponders":
        time.sleep(int(words[words.index("movetime") + 1]) / 1000)
    if manner.startswith("says:"):
        say(manner.removeprefix("says:").replace(";", "\n"))
    else:
        say(f"bestmove {min(move.uci() for move in board.legal_moves)}")


note("started with " + " ".join(os.environ))
if manner == "mute":
    hang()
if manner == "not-uci":
    sys.exit("usage: something else")
for line in sys.stdin:
    note(line.strip())
    command, *words = line.split()
    if command == "uci":
        say("uciok")
    elif command == "isready":
        say("readyok")
    elif command == "position":
        board = read_position(words)
    elif command == "go":
        go(board, words)
