"""How the computer spends its time."""

from math import inf
from typing import NamedTuple

from games.rules.chess.state import ChessState

RESERVE_S = 1.0  # never planned with: it pays for storing moves, however long the game
MAX_PATIENCE_S = 15.0


class Pace(NamedTuple):
    share_s: float  # what this move is worth
    patience_s: float  # after this long, any move is better than waiting


UNHURRIED = Pace(inf, MAX_PATIENCE_S)


def pace(state: ChessState, now_ms: int) -> Pace:
    """For the side to move."""
    if state.flag_ms is None:
        return UNHURRIED
    left_s = max(0, state.flag_ms - now_ms) / 1000
    share_s, patience_s = left_s / 4, min(left_s * 2 / 3, MAX_PATIENCE_S)
    clock_ms = state.clock_ms(state.turn, now_ms)
    if state.terms.clock and clock_ms is not None and state.ply >= 2:
        spare_s = max(0, clock_ms / 1000 - RESERVE_S)
        share_s = min(share_s, spare_s / 40 + state.terms.clock.increment_s * 0.7)
        patience_s = min(patience_s, left_s / 2, share_s * 3)
    return Pace(share_s, patience_s)
