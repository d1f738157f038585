"""Refunding the time that a move spends on the network, within a budget that a liar cannot beat."""

from games.rules.chess.terms import TimeControl

MAX_FLAG_WAIT_MS = 2_000
PING_MARGIN_MS = 140


def first_budget_ms(clock: TimeControl) -> int:
    return 3 * _gain_ms(clock, None)


def refund(
    clock: TimeControl, budget_ms: int, elapsed_ms: int, think_ms: int | None, ping_ms: int | None
) -> tuple[int, int]:
    """The refund for one move, and the budget after it."""
    lag_ms = 0 if think_ms is None else elapsed_ms - max(0, think_ms)
    refund_ms = max(0, min(lag_ms, budget_ms))
    gain_ms = _gain_ms(clock, ping_ms)
    return refund_ms, min(budget_ms - refund_ms + gain_ms, 7 * gain_ms)


def _gain_ms(clock: TimeControl, ping_ms: int | None) -> int:
    gain_ms = min(1000, 4 * clock.expected_s + 150)
    return gain_ms if ping_ms is None else min(gain_ms, ping_ms + PING_MARGIN_MS)
