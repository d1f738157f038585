"""A chess game at one moment, and how each event changes it."""

from typing import Self

import chess
from msgspec import Struct
from msgspec.structs import replace

from games.rules.chess.events import DrawDeclined, DrawOffered, Moved
from games.rules.chess.position import Position
from games.rules.chess.terms import Terms
from games.rules.game import Away, Back, Deadline, Ended, Event, other

FIRST_MOVE_MS = 30_000

Pair = tuple[int | None, int | None]


class ChessState(Struct, frozen=True):
    terms: Terms
    position: Position
    turn_began_ms: int
    moves: tuple[Moved, ...] = ()
    board_before: chess.Board | None = None  # before the last move
    away_since_ms: Pair = (None, None)
    draw_offer: int | None = None  # the seat whose offer stands
    draw_offered_at_ply: Pair = (None, None)
    ending: Ended | None = None
    ended_ms: int | None = None

    @classmethod
    def begin(cls, terms: Terms, at_ms: int) -> Self:
        return cls(terms, Position.first(terms.board()), at_ms)

    @property
    def turn(self) -> int:
        return self.position.turn

    @property
    def ply(self) -> int:
        """How many moves have been played."""
        return len(self.moves)

    def mover_of(self, ply: int) -> int:
        return self.turn if (self.ply - ply) % 2 else other(self.turn)

    def is_away(self, seat: int) -> bool:
        return self.away_since_ms[seat] is not None

    # Time

    def clock_ms(self, seat: int, now_ms: int) -> int | None:
        """What is left on a seat's clock, which starts once both sides have moved."""
        if self.terms.clock is None:
            return None
        if len(self.moves) < 2:
            return self.terms.clock.initial_s * 1000
        if seat != self.turn:
            return self.moves[-1].clock_ms
        return max(0, (self.moves[-2].clock_ms or 0) - self.thought_ms(now_ms))

    def thought_ms(self, now_ms: int) -> int:
        """How long the player to move has taken."""
        until_ms = now_ms if self.ended_ms is None else self.ended_ms
        return max(0, until_ms - self.turn_began_ms)

    @property
    def move_limit_ms(self) -> int | None:
        """The longest this move may take, whatever the clock shows."""
        terms = self.terms
        limit_ms = terms.seconds_per_move * 1000 if terms.seconds_per_move else None
        if terms.clock and len(self.moves) < 2:
            return min(limit_ms or FIRST_MOVE_MS, FIRST_MOVE_MS)
        return limit_ms

    @property
    def flag_ms(self) -> int | None:
        """When the player to move runs out of time."""
        allowed_ms = self.move_limit_ms
        if len(self.moves) >= 2 and (clock_ms := self.moves[-2].clock_ms) is not None:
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
        first = None if flag_ms is None else Deadline(flag_ms, self.turn)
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
                plies = _with(self.draw_offered_at_ply, seat, self.ply)
                return replace(self, draw_offer=seat, draw_offered_at_ply=plies)
            case DrawDeclined():
                return replace(self, draw_offer=None)
            case Away(seat):
                return replace(self, away_since_ms=_with(self.away_since_ms, seat, at_ms))
            case Back(seat):
                return replace(self, away_since_ms=_with(self.away_since_ms, seat, None))
            case Ended():
                return replace(self, ending=event, ended_ms=at_ms, draw_offer=None)
        return self

    def after_move(self, moved: Moved, position: Position, at_ms: int) -> "ChessState":
        return replace(
            self,
            position=position,
            board_before=self.position.board,
            moves=(*self.moves, moved),
            turn_began_ms=max(at_ms, self.turn_began_ms),
            # Moving declines the opponent's offer, and leaves one's own standing.
            draw_offer=self.draw_offer if self.draw_offer == self.turn else None,
        )


def _with(pair: Pair, seat: int, value: int | None) -> Pair:
    return (value, pair[1]) if seat == 0 else (pair[0], value)
