"""How the computer comes to a choice, and how long it may take."""

from math import inf
from typing import NamedTuple

from games.bots.backgammon.judgement import plain_choice
from games.bots.backgammon.question import Choice, Question
from games.bots.pool import Pool
from games.rules.backgammon.clock import Clocks

THINK_S = 4.0
MAX_PATIENCE_S = 15.0
RESERVE_S = 2.0  # never planned with: it pays for storing actions, however long the match


class Pace(NamedTuple):
    free_s: float  # what can be spent at no cost
    patience_s: float  # after this long, any choice is better than waiting


def pace(clocks: Clocks | None, seat: int, now_ms: int) -> Pace:
    if clocks is None:
        return Pace(inf, MAX_PATIENCE_S)
    now = clocks.at(now_ms)
    # One delay has to cover the cube and the move.
    free_s, spare_s = now.delay_ms / 1000 / 2, max(0, now.reserve_ms[seat] / 1000 - RESERVE_S)
    return Pace(free_s, min(MAX_PATIENCE_S, free_s + spare_s / 10))


async def choose(pool: Pool[Question, Choice], question: Question, patience_s: float) -> Choice:
    """A legal choice within `patience_s`, whatever the engine does."""
    choices = question.choices()
    if len(choices) == 1:
        return choices[0]
    advice = await pool.ask(question, think_s=THINK_S, patience_s=patience_s)
    return plain_choice(question) if advice is None else advice
