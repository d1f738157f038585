"""What the forms and commands are given."""

from datetime import date
from random import Random
from typing import Any

import chess.pgn
import msgspec

from benchmarks.features.history import EVENT, PLIES
from games.models import Tournament
from games.tournaments import trf
from games.tournaments.sheets import Field
from tests.support.random_games import random_game

GAMES, PUZZLES, PUPILS = 200, 2000, 10
MATE_IN_ONE = "6k1/p4ppp/8/8/8/8/8/R3K3 b - - 0 1,a7a6 a1d1 a6a5 d1d8"


def pgn(games: int) -> str:
    random = Random(games)
    boards = (random_game(random, PLIES) for _game in range(games))
    return "\n\n".join(str(chess.pgn.Game.from_board(board)) for board in boards)


def puzzles() -> str:
    rows = (f"new{number},{MATE_IN_ONE},1500\n" for number in range(PUZZLES))
    return "PuzzleId,FEN,Moves,Rating\n" + "".join(rows)


def roster(number: int) -> str:
    return "Name\n" + "".join(f"Pupil {chr(65 + number)}{chr(97 + n)}\n" for n in range(PUPILS))


def report() -> str:
    event = Tournament.objects.get(pk=EVENT)
    return trf.write(event, Field.of(event).sheet(), private=True)


def any_move(fen: str) -> list[str]:
    return [next(iter(chess.Board(fen).legal_moves)).uci()]


def any_play(day: date, puzzle: Any) -> dict[str, Any]:
    return {"date": day, "played": msgspec.to_builtins(puzzle.legal[0])}
