"""How the computer spends its time."""

from math import inf
from typing import NamedTuple

from games.rules.chess.state import ChessState

RESERVE_S = 1.0  # never planned with: it pays for storing moves, however long the game
MAX_PATIENCE_S = 15.0


class Pace(NamedTuple):
    share_s: float  # what this move is worth
    patience_s: float  # after this long, any move is better than waiting


def pace(state: ChessState, now_ms: int) -> Pace:
    """For the side to move. It does not count on the time that a flag waits for lag."""
    share_s, patience_s = inf, MAX_PATIENCE_S
    if state.move_limit_ms is not None:
        left_s = max(0, state.move_limit_ms - state.thought_ms(now_ms)) / 1000
        share_s, patience_s = left_s / 4, min(patience_s, left_s * 2 / 3)
    clock_ms = state.clock_ms(state.turn, now_ms)
    if state.terms.clock and clock_ms is not None and state.ply >= 2:
        spare_s = max(0, clock_ms / 1000 - RESERVE_S)
        worth_s = spare_s / 40 + state.terms.clock.increment_s * 0.7
        share_s = min(share_s, worth_s, clock_ms / 1000 / 4)
        patience_s = min(patience_s, worth_s * 3, clock_ms / 1000 / 2)
    return Pace(share_s, patience_s)
