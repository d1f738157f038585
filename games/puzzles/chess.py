"""A chess puzzle, and how an answer to it is judged. Moves are in UCI."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Annotated

import chess
import msgspec
from django.utils.translation import gettext as _
from msgspec import Meta, Struct

from games.puzzles.judging import Reply, Verdict
from games.rules.game import Refusal

MAX_MOVES = 40  # of the solver's

OwnMoves = Annotated[
    list[Annotated[str, Meta(max_length=5)]], Meta(min_length=1, max_length=MAX_MOVES)
]


class Card(Struct, frozen=True, rename="camel"):
    id: str
    date: date | None
    fen: str
    turn: str
    fen_before: str
    last_move: str


class Scored(Struct, frozen=True):
    """Both lines include the opponent's replies."""

    moves: list[str]
    correct: bool
    solution: list[str]


class ChessPuzzle(Struct, frozen=True):
    fen: str  # before the opponent's slip
    moves: list[str]  # the slip, and then the solution with the opponent's replies
    rating: int

    def board(self) -> chess.Board:
        board = chess.Board(self.fen)
        board.push_uci(self.moves[0])
        return board

    def position(self) -> str:
        return self.board().epd()

    def card(self, key: str, day: date | None) -> Card:
        board = self.board()
        return Card(key, day, board.fen(), chess.COLOR_NAMES[board.turn], self.fen, self.moves[0])

    def judge(self, own_moves: Sequence[str]) -> Verdict | Reply:
        """All of the solver's moves so far. Any mate is as good as the solution's move."""
        board, line = self.board(), list[str]()
        for uci in own_moves:
            line.append(play(board, uci))
            right, *rest = self.moves[len(line) :]
            mates = board.is_checkmate()
            if mates or line[-1] != right or not rest:
                return Verdict(msgspec.json.encode(line).decode(), mates or line[-1] == right)
            line.append(play(board, rest[0]))
        return Reply(line[-1])

    def scored(self, verdict: Verdict, others: Mapping[str, int]) -> Scored:
        return Scored(msgspec.json.decode(verdict.played), verdict.correct, self.moves[1:])


def play(board: chess.Board, uci: str) -> str:
    """Returns the move in one spelling, since castling has two. Raises Refusal."""
    try:
        move = board.parse_uci(uci)
    except ValueError:
        move = chess.Move.null()
    if not move:
        raise Refusal(_("%r is not a legal move there.") % uci)
    spelled = board.uci(move)
    board.push(move)
    return spelled
