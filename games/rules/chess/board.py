"""python-chess's board, spared some work that it does at every move and seldom needs."""

from collections.abc import Iterator

import chess
from chess import BB_ALL, Bitboard, Move


class Board(chess.Board):
    def generate_legal_moves(
        self, from_mask: Bitboard = BB_ALL, to_mask: Bitboard = BB_ALL
    ) -> Iterator[Move]:
        """SAN asks which other pieces can go to a square. With none in reach, pins are moot."""
        if from_mask & (self.pawns | self.kings):  # which do not move just where they attack
            return super().generate_legal_moves(from_mask, to_mask)
        for square in chess.scan_reversed(from_mask):
            if self.attacks_mask(square) & to_mask:
                return super().generate_legal_moves(from_mask, to_mask)
        return iter(())

    def clean_castling_rights(self) -> Bitboard:
        return self.castling_rights and super().clean_castling_rights()
