"""Sits at the tables where the computer has a seat."""

import asyncio
from random import Random

from django.conf import settings

from games.bots import programs
from games.bots.judgement import recent_board
from games.bots.levels import LEVELS, Level, accepts_draw, choose_move
from games.bots.pace import pace
from games.bots.pool import Pool
from games.live.table import Table
from games.live.tasks import Tasks
from games.rules.chess.actions import AnswerTakeback, DeclineDraw, OfferDraw, Play
from games.rules.chess.state import ChessState
from games.rules.game import Action, Refusal, other

PAUSE_S = (0.5, 1.2)  # an instant reply is easy to miss, and makes people hurry


class Computer:
    """A `games.live.services.Bots`. It remembers nothing of a game, so any worker can take over."""

    def __init__(self) -> None:
        self._pool = Pool(programs.available(settings.ENGINE_COMMAND))
        self._random = Random()
        self._tasks = Tasks()
        self._busy: set[str] = set()  # games' ids
        self._stopped = False

    def attend(self, table: Table) -> None:
        card = table.record.card
        if self._stopped or card.id in self._busy:
            return
        for seat, player in enumerate(card.players):
            if player.bot and _awaited(table, seat):
                self._busy.add(card.id)
                self._tasks.spawn(self._sit(table, seat, LEVELS[player.bot]))

    async def stop(self) -> None:
        self._stopped = True
        await self._tasks.cancel_all()
        await self._pool.stop()

    async def _sit(self, table: Table, seat: int, level: Level) -> None:
        """Acts until the game waits for the opponent. After a failure, the sweep calls again."""
        try:
            while state := _awaited(table, seat):
                action = await self._decide(table, state, seat, level)
                now = _awaited(table, seat)
                if now and _same_question(now, state):
                    try:
                        await table.act(action)
                    except Refusal:
                        if table.record.state is now:
                            return
        finally:
            self._busy.discard(table.record.card.id)

    async def _decide(self, table: Table, state: ChessState, seat: int, level: Level) -> Action:
        if state.takeback_offer == other(seat):
            return AnswerTakeback(seat, accept=True)
        board, timing = recent_board(state), pace(state, table.now_ms())
        if state.draw_offer == other(seat):
            accepted = await accepts_draw(self._pool, board, seat == 0, timing)
            return OfferDraw(seat) if accepted else DeclineDraw(seat)
        move = await choose_move(self._pool, board, level, timing, self._random)
        pause_s = min(self._random.uniform(*PAUSE_S), timing.share_s)
        await asyncio.sleep(max(0, pause_s - state.thought_ms(table.now_ms()) / 1000))
        return Play(seat, move.uci(), state.ply + 1)


def _awaited(table: Table, seat: int) -> ChessState | None:
    """The game, if it is waiting for this seat to move or to answer."""
    state = table.record.state
    if not isinstance(state, ChessState) or state.ending:
        return None
    offered = other(seat) in (state.draw_offer, state.takeback_offer)
    return state if offered or state.turn == seat else None


def _same_question(now: ChessState, then: ChessState) -> bool:
    return (
        now.position is then.position
        and now.draw_offer == then.draw_offer
        and now.takeback_offer == then.takeback_offer
    )
