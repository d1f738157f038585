"""A UCI engine with no opinions: python stub_engine.py LOG NAME SEARCHES dies|stalls

It adds its process id to the log for each search, and fails once the log has SEARCHES of them.
"""

import os
import sys
import time
from pathlib import Path

import chess

log, name, searches, then = Path(sys.argv[1]), sys.argv[2], int(sys.argv[3]), sys.argv[4]

for line in sys.stdin:
    command, _space, rest = line.strip().partition(" ")
    answer = {"uci": f"id name {name}\nuciok", "isready": "readyok"}.get(command)
    if command == "position":
        start, _word, moves = rest.partition(" moves ")
        board = chess.Board() if start == "startpos" else chess.Board(start.removeprefix("fen "))
        for uci in moves.split():
            board.push_uci(uci)
    elif command == "go":
        if len(log.read_text().split()) == searches:
            time.sleep(120 if then == "stalls" else 0)
            sys.exit(1)
        with log.open("a") as file:
            file.write(f"{os.getpid()}\n")
        answer = f"info depth 3 score cp 0\nbestmove {next(iter(board.legal_moves))}"
    if answer:
        print(answer, flush=True)  # noqa: T201
