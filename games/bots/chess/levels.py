"""The three levels, and how each chooses a move.

They differ by search depth and by slips, which work alike on every engine.
"""

from random import Random
from typing import NamedTuple

import chess

from games.bots.chess import judgement
from games.bots.chess.pace import Pace
from games.bots.chess.uci import Advice, Search
from games.bots.pool import Pool


class Level(NamedTuple):
    depth: int
    think_s: float
    careless: float = 0  # the share of moves made at random
    hasty: float = 0  # the share made with an eye only to what can be taken at once
    finishes: bool = True  # whether it plays a won ending at full strength


FULL_STRENGTH = Level(depth=40, think_s=1.0)
DRAW_SEARCH = Level(depth=8, think_s=0.3)
LEVELS = {
    "easy": Level(depth=1, think_s=0.2, careless=0.4, hasty=0.3, finishes=False),
    "medium": Level(depth=2, think_s=0.4, hasty=0.2),
    "hard": FULL_STRENGTH,
}

WINNING_CP = 200
LEVEL_CP = 30
ENDING_CP = 600  # no more material than this, and a side is down to its ending
MOVES_BEFORE_A_DRAW = 30

# Left alone, an engine would begin every game alike.
FIRST_MOVES = {
    chess.STARTING_BOARD_FEN: "e2e4 d2d4 c2c4 g1f3",
    "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR": "e7e5 c7c5 e7e6 c7c6",
    "rnbqkbnr/pppppppp/8/8/3P4/8/PPP1PPPP/RNBQKBNR": "d7d5 g8f6 e7e6",
}


async def choose_move(
    pool: Pool[Search, Advice], board: chess.Board, level: Level, pace: Pace, random: Random
) -> chess.Move:
    """A legal move within the pace's patience, whatever the engines do."""
    if level.finishes and _is_won_ending(board):
        level = FULL_STRENGTH
    score_cp = None
    luck = random.random()
    if board.legal_moves.count() == 1 or luck < level.careless:
        move = random.choice(list(board.legal_moves))
    elif luck < level.careless + level.hasty:
        move = judgement.plain_moves(board, random)[0]
    elif advice := await _ask(pool, board, level, pace):
        move, score_cp = advice
    else:
        move = judgement.plain_moves(board, random)[0]

    # Chosen only now, so that the engine has started before the clocks do.
    if first_moves := _first_moves(board):
        return random.choice(first_moves)
    winning = (judgement.lead_cp(board) if score_cp is None else score_cp) >= WINNING_CP
    if winning and judgement.allows_draw(board, move):
        others = judgement.plain_moves(board, random)[:4]
        return next((other for other in others if not judgement.allows_draw(board, other)), move)
    return move


async def accepts_draw(
    pool: Pool[Search, Advice], board: chess.Board, color: chess.Color, pace: Pace
) -> bool:
    """When it is losing, or a long game is level."""
    advice = await _ask(pool, board, DRAW_SEARCH, pace)
    if advice is None or advice.score_cp is None:
        return False
    score_cp = advice.score_cp if board.turn == color else -advice.score_cp
    return score_cp <= (LEVEL_CP if board.fullmove_number > MOVES_BEFORE_A_DRAW else -WINNING_CP)


async def _ask(
    pool: Pool[Search, Advice], board: chess.Board, level: Level, pace: Pace
) -> Advice | None:
    think_s = min(level.think_s, pace.share_s * 0.7)
    # A copy, since a search may outlast our patience.
    search = Search(board.copy(), level.depth)
    return await pool.ask(search, think_s=think_s, patience_s=pace.patience_s)


def _is_won_ending(board: chess.Board) -> bool:
    theirs_cp = judgement.material_cp(board, not board.turn)
    return theirs_cp <= ENDING_CP and judgement.lead_cp(board) >= min(theirs_cp, WINNING_CP)


def _first_moves(board: chess.Board) -> list[chess.Move]:
    if board.fullmove_number > 1:
        return []
    moves = map(chess.Move.from_uci, FIRST_MOVES.get(board.board_fen(), "").split())
    return [move for move in moves if board.is_legal(move)]
