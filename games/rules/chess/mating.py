"""Whether a side could still mate, which decides if the opponent's flag is a loss or a draw."""

from collections import deque

import chess

# Enough for forced lines. An ordinary position uses it up in about two milliseconds.
SEARCH_LIMIT = 80


def can_mate(board: chess.Board, color: chess.Color) -> bool:
    """False only when no series of legal moves lets `color` mate."""
    unexplored = deque([board])
    budget = SEARCH_LIMIT
    while unexplored:
        board = unexplored.popleft()
        if board.has_insufficient_material(color):
            continue
        if board.turn != color and board.is_checkmate():
            return True
        if _is_walled_off(board, color):
            continue
        for move in board.generate_legal_moves():
            if not budget:
                return True
            budget -= 1
            after = board.copy(stack=False)
            after.push(move)
            unexplored.append(after)
    return False


def _is_walled_off(board: chess.Board, color: chess.Color) -> bool:
    """True if no pawn can ever move or be taken, and no piece of `color` can reach the king."""
    pawns = {side: board.pieces_mask(chess.PAWN, side) for side in chess.COLORS}
    ahead = chess.shift_up(pawns[chess.WHITE]) | chess.shift_down(pawns[chess.BLACK])
    if ahead & ~board.pawns or board.castling_rights or board.has_legal_en_passant():
        return False
    guarded = {side: _pawn_attacks(pawns[side], side) for side in chess.COLORS}
    if guarded[chess.WHITE] & pawns[chess.BLACK]:
        return False

    checks = king_room = chess.BB_EMPTY
    for square, piece in board.piece_map(mask=~board.pawns & chess.BB_ALL).items():
        enemy = not piece.color
        is_king = piece.piece_type == chess.KING
        barred = pawns[piece.color] | (guarded[enemy] if is_king else chess.BB_EMPTY)
        room = _reach(square, piece.piece_type, barred)
        if room & pawns[enemy] or (not is_king and room & guarded[enemy]):
            return False  # it could take a pawn or be taken by one, and that breaks the wall
        if is_king and piece.color != color:
            king_room = room
        elif not is_king and piece.color == color:
            checks |= room
    return not checks & king_room


def _pawn_attacks(pawns: chess.Bitboard, side: chess.Color) -> chess.Bitboard:
    attacks = chess.BB_EMPTY
    for square in chess.scan_forward(pawns):
        attacks |= chess.BB_PAWN_ATTACKS[side][square]
    return attacks


def _reach(start: chess.Square, piece: chess.PieceType, barred: chess.Bitboard) -> chess.Bitboard:
    """Every square the piece could get to in any number of moves."""
    reached = frontier = chess.BB_SQUARES[start]
    while frontier:
        steps = chess.BB_EMPTY
        for square in chess.scan_forward(frontier):
            steps |= _steps(square, piece)
        frontier = steps & ~barred & ~reached
        reached |= frontier
    return reached


def _steps(square: chess.Square, piece: chess.PieceType) -> chess.Bitboard:
    around = chess.BB_KING_ATTACKS[square]
    diagonals = chess.BB_DIAG_ATTACKS[square][chess.BB_EMPTY]
    match piece:
        case chess.KNIGHT:
            return chess.BB_KNIGHT_ATTACKS[square]
        case chess.BISHOP:
            return around & diagonals
        case chess.ROOK:
            return around & ~diagonals
        case _:
            return around
