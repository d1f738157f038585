"""python-chess's boards and moves as the protocol's objects."""

import chess

from games.protocols.chess import objects

_POSITIONS = [objects.Position(square % 8, square // 8) for square in chess.SQUARES]
_PIECES = {
    (piece_type, color): [
        objects.Piece(
            chess.piece_name(piece_type).capitalize(),
            "WHITE" if color else "BLACK",
            chess.Piece(piece_type, color).unicode_symbol(),
            position.x,
            position.y,
        )
        for position in _POSITIONS
    ]
    for piece_type in chess.PIECE_TYPES
    for color in chess.COLORS
}


def describe_board(board: chess.Board) -> objects.Board:
    pieces: list[objects.Piece | None] = [None] * 64
    for (piece_type, color), by_square in _PIECES.items():
        for square in chess.scan_reversed(board.pieces_mask(piece_type, color)):
            pieces[square] = by_square[square]
    return objects.Board(pieces)


def describe_move(board: chess.Board, move: chess.Move, uci: str) -> objects.Move:
    """A legal move, given the board before it."""
    source, target = _POSITIONS[move.from_square], _POSITIONS[move.to_square]
    mover = board.turn
    if board.is_castling(move):
        return _castling(board, move, uci)
    taken = board.piece_type_at(move.to_square)
    captured = _PIECES[taken, not mover][move.to_square] if taken else None
    if move.promotion:
        replacement = _PIECES[move.promotion, mover][move.to_square]
        return objects.PromotionMove(source, target, uci, captured, replacement)
    if captured:
        return objects.CaptureMove(source, target, uci, captured)
    if board.is_en_passant(move):
        pawn = _PIECES[chess.PAWN, not mover][target.x + 8 * source.y]
        return objects.EnPassantMove(source, target, uci, pawn)
    return objects.NormalMove(source, target, uci)


def _castling(board: chess.Board, move: chess.Move, uci: str) -> objects.CastlingMove:
    corner = move.from_square - move.from_square % 8
    kingside = board.is_kingside_castling(move)
    rook_from = move.to_square if board.chess960 else corner + (7 if kingside else 0)
    king_to, rook_to = (corner + 6, corner + 5) if kingside else (corner + 2, corner + 3)
    rook_uci = chess.square_name(rook_from) + chess.square_name(rook_to)
    return objects.CastlingMove(
        _POSITIONS[move.from_square],
        _POSITIONS[king_to],
        uci,
        _PIECES[chess.ROOK, board.turn][rook_from],
        objects.NormalMove(_POSITIONS[rook_from], _POSITIONS[rook_to], rook_uci),
    )
