"""The board, and as much of its past as the repetition rule needs."""

from gettext import gettext as _
from typing import Self

import chess
from msgspec import Struct

from games.rules.chess.events import Reason
from games.rules.game import Refusal

Key = tuple[int | None, ...]


class Position(Struct, frozen=True):
    board: chess.Board  # never changed; its move stack has just the last move, so copies are cheap
    keys: tuple[Key, ...]  # each position since the last capture or pawn move, this one last

    @classmethod
    def first(cls, board: chess.Board) -> Self:
        return cls(board, (_key(board),))

    @property
    def turn(self) -> int:
        """The seat to move."""
        return 0 if self.board.turn else 1

    def parse(self, uci: str) -> chess.Move:
        """The legal move that the text names. Raises Refusal."""
        try:
            move = self.board.parse_uci(uci)
        except chess.InvalidMoveError:
            raise Refusal(_("A move is written like e2e4, or e7e8q to promote.")) from None
        except chess.IllegalMoveError:
            move = chess.Move.null()
        # parse_uci also lets through "0000" as a null move, and e1g1 as castling in Chess960.
        if not move or (self.board.chess960 and move.uci() != uci):
            raise Refusal(_("That move is not legal."))
        return move

    def play(self, move: chess.Move) -> tuple[str, "Position"]:
        """The legal move's SAN, and the position after it."""
        board = self.board.copy(stack=False)
        san = board.san_and_push(move)
        earlier = self.keys if board.halfmove_clock else ()
        return san, Position(board, (*earlier, _key(board)))

    def verdict(self) -> Reason | None:
        """Why the game is over on the board, if it is. Mate takes precedence."""
        board = self.board
        if not any(board.generate_legal_moves()):
            return Reason.CHECKMATE if board.is_check() else Reason.STALEMATE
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
        board.ep_square if board.has_legal_en_passant() else None,
    )
