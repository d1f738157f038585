"""A chess game at one moment, and how each event changes it."""

from typing import Self

import chess
from msgspec import Struct
from msgspec.structs import replace

from games.rules.chess import lag
from games.rules.chess.events import (
    DrawDeclined,
    DrawOffered,
    Moved,
    TakebackDropped,
    TakebackOffered,
    TookBack,
)
from games.rules.chess.position import Position
from games.rules.chess.terms import Terms
from games.rules.game import Away, Back, Deadline, Ended, Event, Resumed, other, with_seat

FIRST_MOVE_MS = 30_000
# After an outage, for finding the way back to the board.
MOVERS_BONUS_MS = 20_000
WAITERS_BONUS_MS = 10_000

Pair = tuple[int | None, int | None]
# The last move and the line before it. A flat tuple would be copied whole at every move.
Line = tuple[Moved, "Line | None"]


class ChessState(Struct, frozen=True):
    terms: Terms
    position: Position
    turn_began_ms: int
    ply: int = 0  # how many moves have been played
    line: Line | None = None
    board_before: chess.Board | None = None  # before the last move
    banked_ms: tuple[int, int] = (0, 0)  # each clock when this turn began
    lag_budget_ms: tuple[int, int] = (0, 0)
    limit_bonus_ms: int = 0  # added to the limit for this move
    away_since_ms: Pair = (None, None)
    draw_offer: int | None = None  # the seat whose offer stands
    draw_offered_at_ply: Pair = (None, None)
    takeback_offer: int | None = None
    takebacks_unmet: tuple[int, int] = (0, 0)  # each seat's offers since its last accepted one
    ending: Ended | None = None
    ended_ms: int | None = None

    @classmethod
    def begin(cls, terms: Terms, at_ms: int) -> Self:
        state = cls(terms, Position.first(terms.board()), at_ms)
        if clock := terms.clock:
            initial_ms, budget_ms = clock.initial_s * 1000, lag.first_budget_ms(clock)
            return replace(
                state, banked_ms=(initial_ms, initial_ms), lag_budget_ms=(budget_ms, budget_ms)
            )
        return state

    @property
    def turn(self) -> int:
        return self.position.turn

    @property
    def moves(self) -> tuple[Moved, ...]:
        moves, line = [], self.line
        while line:
            moved, line = line
            moves.append(moved)
        return tuple(reversed(moves))

    def mover_of(self, ply: int) -> int:
        return self.turn if (self.ply - ply) % 2 else other(self.turn)

    def is_away(self, seat: int) -> bool:
        return self.away_since_ms[seat] is not None

    # Time

    def clock_ms(self, seat: int, now_ms: int) -> int | None:
        """What is left on a seat's clock, which starts once both sides have moved."""
        if self.terms.clock is None:
            return None
        if self.ply < 2 or seat != self.position.turn:
            return self.banked_ms[seat]
        return max(0, self.banked_ms[seat] - self.thought_ms(now_ms))

    def thought_ms(self, now_ms: int) -> int:
        """How long the player to move has taken."""
        until_ms = now_ms if self.ended_ms is None else self.ended_ms
        return max(0, until_ms - self.turn_began_ms)

    @property
    def move_limit_ms(self) -> int | None:
        """The longest this move may take, whatever the clock shows."""
        terms = self.terms
        limit_ms = terms.seconds_per_move * 1000 if terms.seconds_per_move else None
        if terms.clock and self.ply < 2:
            limit_ms = min(limit_ms or FIRST_MOVE_MS, FIRST_MOVE_MS)
        return limit_ms and limit_ms + self.limit_bonus_ms

    @property
    def flag_ms(self) -> int | None:
        """When the flag falls. It waits a little for a move that lag may be holding up."""
        allowed_ms = self.move_limit_ms
        if self.terms.clock and self.ply >= 2:
            seat = self.position.turn
            clock_ms = self.banked_ms[seat]
            if self.away_since_ms[seat] is None:
                clock_ms += min(self.lag_budget_ms[seat], lag.MAX_FLAG_WAIT_MS)
            allowed_ms = clock_ms if allowed_ms is None else min(clock_ms, allowed_ms)
        return None if allowed_ms is None else self.turn_began_ms + allowed_ms

    def claimable_ms(self, absent_seat: int) -> int | None:
        """From when the opponent may claim the game."""
        since_ms = self.away_since_ms[absent_seat]
        return None if since_ms is None else since_ms + self.terms.grace_ms

    @property
    def deadline(self) -> Deadline | None:
        if self.ending:
            return None
        flag_ms = self.flag_ms
        first = None if flag_ms is None else Deadline(flag_ms, self.position.turn)
        for seat, since_ms in enumerate(self.away_since_ms):
            if since_ms is not None:
                abandoned = Deadline(since_ms + 2 * self.terms.grace_ms, seat)
                first = min(first or abandoned, abandoned)
        return first

    # Change

    def apply(self, event: Event, at_ms: int) -> "ChessState":
        match event:
            case Moved():
                _san, position = self.position.play(chess.Move.from_uci(event.uci))
                return self.after_move(event, position, at_ms)
            case DrawOffered(seat):
                plies = with_seat(self.draw_offered_at_ply, seat, self.ply)
                return replace(self, draw_offer=seat, draw_offered_at_ply=plies)
            case DrawDeclined():
                return replace(self, draw_offer=None)
            case TakebackOffered(seat):
                unmet = with_seat(self.takebacks_unmet, seat, self.takebacks_unmet[seat] + 1)
                return replace(self, takeback_offer=seat, takebacks_unmet=unmet)
            case TakebackDropped():
                return replace(self, takeback_offer=None)
            case TookBack(plies):
                return self._rewound(plies, at_ms)
            case Resumed(lost_ms=lost_ms):
                return self._resumed(lost_ms, at_ms)
            case Away(seat):
                return replace(self, away_since_ms=with_seat(self.away_since_ms, seat, at_ms))
            case Back(seat):
                return replace(self, away_since_ms=with_seat(self.away_since_ms, seat, None))
            case Ended():
                return replace(
                    self, ending=event, ended_ms=at_ms, draw_offer=None, takeback_offer=None
                )
        return self

    def after_move(self, moved: Moved, position: Position, at_ms: int) -> "ChessState":
        seat = self.position.turn
        banked_ms, budget_ms = self.banked_ms, self.lag_budget_ms
        if moved.clock_ms is not None:
            banked_ms = with_seat(banked_ms, seat, moved.clock_ms)
        if moved.lag_budget_ms is not None:
            budget_ms = with_seat(budget_ms, seat, moved.lag_budget_ms)
        return replace(
            self,
            position=position,
            board_before=self.position.board,
            ply=self.ply + 1,
            line=(moved, self.line),
            turn_began_ms=max(at_ms, self.turn_began_ms),
            banked_ms=banked_ms,
            lag_budget_ms=budget_ms,
            limit_bonus_ms=0,
            # Moving declines the opponent's draw offer, and leaves one's own standing.
            draw_offer=self.draw_offer if self.draw_offer == seat else None,
            takeback_offer=None,
        )

    def _rewound(self, plies: int, at_ms: int) -> "ChessState":
        """The board and the clocks as they were when the earlier turn began."""
        state = ChessState.begin(self.terms, at_ms)
        for moved in self.moves[:-plies]:
            state = state.apply(moved, at_ms)
        return replace(
            state,
            away_since_ms=self.away_since_ms,
            draw_offered_at_ply=self.draw_offered_at_ply,
            takebacks_unmet=with_seat(self.takebacks_unmet, state.turn, 0),
        )

    def _resumed(self, lost_ms: int, at_ms: int) -> "ChessState":
        banked_ms = self.banked_ms
        if self.terms.clock and self.ply >= 2:
            for seat, bonus_ms in (
                (self.turn, MOVERS_BONUS_MS),
                (other(self.turn), WAITERS_BONUS_MS),
            ):
                banked_ms = with_seat(banked_ms, seat, banked_ms[seat] + bonus_ms)
        white, black = (
            None if since_ms is None else min(since_ms + lost_ms, at_ms)
            for since_ms in self.away_since_ms
        )
        return replace(
            self,
            banked_ms=banked_ms,
            limit_bonus_ms=self.limit_bonus_ms + MOVERS_BONUS_MS,
            turn_began_ms=min(self.turn_began_ms + lost_ms, at_ms),
            away_since_ms=(white, black),
        )
