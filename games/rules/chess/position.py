"""The board, and as much of its past as the repetition rule needs."""

from contextlib import suppress
from functools import lru_cache
from gettext import gettext as _
from typing import Self

import chess
from msgspec import Struct

from games.rules.chess.events import Reason
from games.rules.game import Refusal

Key = tuple[int | None, ...]

# Where a piece could be pinned against a king on each square. Along a file, a pawn may advance.
_LINES = [
    chess.BB_RANK_ATTACKS[square][0] | chess.BB_DIAG_ATTACKS[square][0] for square in chess.SQUARES
]

# Room for every move that a piece can make. Reading one costs as much as checking it.
_read_move = lru_cache(4096)(chess.Move.from_uci)


class Position(Struct, frozen=True):
    board: chess.Board  # never changed; its move stack has just the last move, so copies are cheap
    keys: tuple[Key, ...]  # each position since the last capture or pawn move, this one last
    turn: int  # the seat to move
    in_check: bool

    @classmethod
    def first(cls, board: chess.Board) -> Self:
        return cls(board, (_key(board),), 0 if board.turn else 1, board.is_check())

    def parse(self, uci: str) -> chess.Move:
        """The legal move that the text names. Raises Refusal."""
        board = self.board
        try:
            move = _read_move(uci)
        except chess.InvalidMoveError:
            raise Refusal(_("A move is written like e2e4, or e7e8q to promote.")) from None
        if board.is_castling(move) and not move.promotion:
            with suppress(chess.IllegalMoveError):
                castling = board.parse_uci(uci)
                # It takes both e1g1 and e1h1, but in Chess960 only the second is castling.
                if castling == move or not board.chess960:
                    return castling
        elif board.is_pseudo_legal(move) and (
            self._cannot_expose_king(move) or not board.is_into_check(move)
        ):
            return move
        raise Refusal(_("That move is not legal."))

    def _cannot_expose_king(self, move: chess.Move) -> bool:
        """True of most moves, and it spares them the costly half of the test for legality."""
        board = self.board
        king = _king(board)
        if self.in_check or move.from_square == king or move.to_square == board.ep_square:
            return False
        line = chess.BB_RAYS[king][move.from_square] & board.occupied_co[not board.turn]
        return not (line and line & (board.bishops | board.rooks | board.queens))

    def play(self, move: chess.Move) -> tuple[str, "Position"]:
        """The legal move's SAN, and the position after it."""
        board = self.board.copy(stack=False)
        san = board.san_and_push(move)
        earlier = self.keys if board.halfmove_clock else ()
        return san, Position(board, (*earlier, _key(board)), 1 - self.turn, san[-1] in "+#")

    def verdict(self) -> Reason | None:
        """Why the game is over on the board, if it is. Mate takes precedence."""
        board = self.board
        if (self.in_check or not _has_free_pawn(board)) and not any(board.generate_legal_moves()):
            return Reason.CHECKMATE if self.in_check else Reason.STALEMATE
        if not board.pawns and board.is_insufficient_material():
            return Reason.INSUFFICIENT_MATERIAL
        if self.keys.count(self.keys[-1]) >= 3:
            return Reason.THREEFOLD_REPETITION
        if board.halfmove_clock >= 100:
            return Reason.FIFTY_MOVES
        return None

    def occurrences(self, ply: int) -> list[int]:
        """The plies after which this position stood, given that it stands after `ply`."""
        return [
            n for n, key in enumerate(self.keys, ply + 1 - len(self.keys)) if key == self.keys[-1]
        ]


def _king(board: chess.Board) -> chess.Square:
    return (board.kings & board.occupied_co[board.turn]).bit_length() - 1


def _has_free_pawn(board: chess.Board) -> bool:
    """One that can advance and cannot be pinned: far cheaper than finding a legal move."""
    pawns = board.pawns & board.occupied_co[board.turn] & ~_LINES[_king(board)]
    return bool((pawns << 8 if board.turn else pawns >> 8) & ~board.occupied)


def _key(board: chess.Board) -> Key:
    """Equal for positions that are the same under the repetition rule."""
    return (
        board.pawns,
        board.knights,
        board.bishops,
        board.rooks,
        board.queens,
        board.kings,
        board.occupied_co[chess.WHITE],
        board.turn,
        board.castling_rights,
        board.ep_square if board.ep_square and board.has_legal_en_passant() else None,
    )
