"""The geometry of a rating graph, in percentages, so that it fits any width with unscaled text."""

from collections.abc import Sequence
from datetime import datetime
from math import ceil, floor
from typing import Any

STEPS = (10, 20, 50, 100, 200, 500, 1000)
MOST_STEPS = 4


def plot(history: Sequence[tuple[datetime, float]]) -> dict[str, Any] | None:
    """Games are evenly spaced: a club plays many in one evening, and then none for a week."""
    if len(history) < 2:
        return None
    values = [round(value) for _at, value in history]
    low, high = min(values), max(values)
    step = next((step for step in STEPS if high - low <= step * MOST_STEPS), STEPS[-1])
    bottom, top = floor((low - 1) / step) * step, ceil((high + 1) / step) * step

    def y(value: int) -> str:
        return f"{100 * (top - value) / (top - bottom):.2f}"

    xs = [f"{100 * n / (len(values) - 1):.2f}" for n in range(len(values))]
    return {
        "points": " ".join(f"{x},{y(value)}" for x, value in zip(xs, values, strict=True)),
        "rules": [{"value": value, "y": y(value)} for value in range(bottom, top + 1, step)],
        "last_y": y(values[-1]),
        "games": len(values) - 1,
        "first": values[0],
        "last": values[-1],
        "low": low,
        "high": high,
        "since": history[0][0],
        "until": history[-1][0],
    }
