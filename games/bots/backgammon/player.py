"""What the computer does at a backgammon table."""

import asyncio

from games.bots.backgammon.process import SAGE, SageEngine
from games.bots.backgammon.question import SAYINGS, Question
from games.bots.backgammon.thinking import choose, pace
from games.bots.pool import Pool
from games.live.matches import dealer
from games.live.table import Table
from games.rules.backgammon import actions
from games.rules.backgammon.state import MatchState
from games.rules.game import Action

# From the last event, so that a person can follow the dice and the checkers.
ROLL_PAUSE_S = 0.4
PAUSE_S = 0.9


class BackgammonPlayer:
    def __init__(self) -> None:
        self._pool = Pool(SageEngine, [SAGE])

    def awaited(self, table: Table, seat: int) -> MatchState | None:
        state = table.record.state
        if not isinstance(state, MatchState) or state.over:
            return None
        owes = state.owes_ack(seat) or state.owes_entropy(seat)
        return state if owes or state.match.decider == seat else None

    def same_question(self, now: MatchState, then: MatchState) -> bool:
        return now.match.count == then.match.count

    async def decide(self, table: Table, state: MatchState, seat: int, level: str) -> Action:
        if formality := await dealer.bots_formality(table, seat):
            return formality
        timing, expect = pace(state.clocks, seat, table.now_ms()), state.match.count
        choice = await choose(self._pool, Question.of(state.match, level), timing.patience_s)
        pause_s = min(ROLL_PAUSE_S if choice == "roll" else PAUSE_S, timing.free_s)
        await asyncio.sleep(max(0, pause_s - (table.now_ms() - state.waiting_since_ms) / 1000))
        if choice == "roll":
            return await dealer.bots_roll(table, seat, expect)
        if isinstance(choice, str):
            return actions.Say(seat, expect, SAYINGS[choice])
        return actions.Play(seat, expect, choice)

    async def stop(self) -> None:
        await self._pool.stop()
