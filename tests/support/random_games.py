import chess


def is_over(board):
    return board.is_game_over() or board.is_repetition(3) or board.is_fifty_moves()


def random_game(random, max_plies, board=None):
    """The board after random legal moves, with them on its stack."""
    board = board or chess.Board()
    while len(board.move_stack) < max_plies and not is_over(board):
        board.push(random.choice(list(board.legal_moves)))
    return board
