"""What the computer can tell without an engine. It runs on the event loop, so it looks no further
than the opponent's reply."""

from random import Random

import chess

from games.rules.chess.state import ChessState

VALUE_CP = {
    chess.PAWN: 100,
    chess.KNIGHT: 300,
    chess.BISHOP: 300,
    chess.ROOK: 500,
    chess.QUEEN: 900,
}


def recent_board(state: ChessState) -> chess.Board:
    """The board, with the moves since the last capture, pawn move or castling on its stack.

    No earlier position can come again, so that is all the past an engine needs.
    """
    board = state.position.board.copy(stack=False)
    moves: list[chess.Move] = []
    for moved in reversed(state.moves[max(0, state.ply - board.halfmove_clock) :]):
        if moved.san.startswith("O-O"):
            break
        move = chess.Move.from_uci(moved.uci)
        board.set_piece_at(move.from_square, board.remove_piece_at(move.to_square))
        board.turn = not board.turn
        board.halfmove_clock -= 1
        board.fullmove_number -= board.turn == chess.BLACK
        moves.append(move)
    for move in reversed(moves):
        board.push(move)
    return board


def material_cp(board: chess.Board, color: chess.Color) -> int:
    return sum(cp * board.pieces_mask(kind, color).bit_count() for kind, cp in VALUE_CP.items())


def lead_cp(board: chess.Board) -> int:
    """In material, for the side to move."""
    return material_cp(board, board.turn) - material_cp(board, not board.turn)


def allows_draw(board: chess.Board, move: chess.Move) -> bool:
    """Whether it stalemates, repeats a position a third time, or lets the opponent do so."""
    board.push(move)
    try:
        if board.is_stalemate() or board.is_repetition(3):
            return True
        return len(board.move_stack) >= 7 and any(
            _repeats(board, reply) for reply in _reversible_moves(board)
        )
    finally:
        board.pop()


def _reversible_moves(board: chess.Board) -> list[chess.Move]:
    return list(board.generate_legal_moves(~board.pawns, ~board.occupied))


def _repeats(board: chess.Board, move: chess.Move) -> bool:
    board.push(move)
    repeats = board.is_repetition(3)
    board.pop()
    return repeats


def plain_moves(board: chess.Board, random: Random) -> list[chess.Move]:
    """The legal moves: mates first, then by the material that they win or leave to be taken."""
    moves = list(board.legal_moves)
    random.shuffle(moves)
    return sorted(moves, key=lambda move: -_gain_cp(board, move))


def _gain_cp(board: chess.Board, move: chess.Move) -> int:
    us = board.turn
    board.push(move)
    try:
        if board.is_checkmate():
            return 100_000
        pieces = chess.scan_forward(board.occupied_co[us] & ~board.kings)
        return -lead_cp(board) - max((_risk_cp(board, square) for square in pieces), default=0)
    finally:
        board.pop()


def _risk_cp(board: chess.Board, square: chess.Square) -> int:
    """What the side to move would win by capturing there."""
    attackers = board.attackers_mask(board.turn, square)
    if not attackers:
        return 0
    if not board.is_attacked_by(not board.turn, square):
        return _value_cp(board, square)
    cheapest = min(_value_cp(board, attacker) for attacker in chess.scan_forward(attackers))
    return max(0, _value_cp(board, square) - cheapest)


def _value_cp(board: chess.Board, square: chess.Square) -> int:
    return VALUE_CP.get(board.piece_type_at(square) or chess.KING, 10_000)
