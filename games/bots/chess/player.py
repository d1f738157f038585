"""What the computer does at a chess table."""

import asyncio
from random import Random

from django.conf import settings

from games.bots.chess import programs
from games.bots.chess.judgement import recent_board
from games.bots.chess.levels import LEVELS, accepts_draw, choose_move
from games.bots.chess.pace import pace
from games.bots.chess.uci import UciEngine
from games.bots.pool import Pool
from games.live.table import Table
from games.rules.chess.actions import AnswerTakeback, DeclineDraw, OfferDraw, Play
from games.rules.chess.state import ChessState
from games.rules.game import Action, other

PAUSE_S = (0.5, 1.2)  # an instant reply is easy to miss, and makes people hurry


class ChessPlayer:
    def __init__(self) -> None:
        self._pool = Pool(UciEngine, programs.available(settings.ENGINE_COMMAND))
        self._random = Random()

    def awaited(self, table: Table, seat: int) -> ChessState | None:
        state = table.record.state
        if not isinstance(state, ChessState) or state.ending:
            return None
        offered = other(seat) in (state.draw_offer, state.takeback_offer)
        return state if offered or state.turn == seat else None

    def same_question(self, now: ChessState, then: ChessState) -> bool:
        return (
            now.position is then.position
            and now.draw_offer == then.draw_offer
            and now.takeback_offer == then.takeback_offer
        )

    async def decide(self, table: Table, state: ChessState, seat: int, level: str) -> Action:
        if state.takeback_offer == other(seat):
            return AnswerTakeback(seat, accept=True)
        board, timing = recent_board(state), pace(state, table.now_ms())
        if state.draw_offer == other(seat):
            accepted = await accepts_draw(self._pool, board, seat == 0, timing)
            return OfferDraw(seat) if accepted else DeclineDraw(seat)
        move = await choose_move(self._pool, board, LEVELS[level], timing, self._random)
        pause_s = min(self._random.uniform(*PAUSE_S), timing.share_s)
        await asyncio.sleep(max(0, pause_s - state.thought_ms(table.now_ms()) / 1000))
        return Play(seat, move.uci(), state.ply + 1)

    async def stop(self) -> None:
        await self._pool.stop()
