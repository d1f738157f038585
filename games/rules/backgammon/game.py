"""One game of a match: whose turn it is, the cube, and resigning.

Refusals are in the protocol's own words, which clients compare, so they are not translated.
"""

from enum import StrEnum
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from games.rules.backgammon import board, events
from games.rules.backgammon.board import OFF, Dice, Pos
from games.rules.game import Refusal, other

How = Literal["single", "gammon", "backgammon", "pass", "resign"]
WINS: dict[int, How] = {1: "single", 2: "gammon", 3: "backgammon"}
WINNERS_HOME = 18  # from the loser's side: this index and on, and then the bar


class Phase(StrEnum):
    OPENING = "opening"
    TO_ROLL = "to-roll"
    TO_MOVE = "to-move"
    CUBE_OFFERED = "cube-offered"
    RESIGN_OFFERED = "resign-offered"
    GAME_OVER = "game-over"
    MATCH_OVER = "match-over"


class Cube(Struct, frozen=True):
    value: int = 1
    owner: int | None = None


class Resignation(Struct, frozen=True):
    by: int
    level: int


class Result(Struct, frozen=True):
    winner: int
    points: int
    how: How


class Game(Struct, frozen=True):
    needs: tuple[int, int]  # how many points each seat was from winning the match, at the start
    crawford: bool
    beavers: bool
    pos: Pos = board.START
    phase: Phase = Phase.OPENING
    turn: int | None = None
    dice: Dice | None = None
    cube: Cube = Cube()
    cube_offered_by: int | None = None
    resign: Resignation | None = None
    declined_level: int = 0  # the highest resignation declined in this turn
    result: Result | None = None

    @property
    def decider(self) -> int | None:
        """The seat that the game is waiting for."""
        if self.phase in (Phase.TO_ROLL, Phase.TO_MOVE):
            return self.turn
        if self.cube_offered_by is not None:
            return other(self.cube_offered_by)
        return other(self.resign.by) if self.resign else None

    @property
    def pending_cube(self) -> int | None:
        return None if self.cube_offered_by is None else 2 * self.cube.value

    def may_double(self, seat: int) -> bool:
        return (
            self.phase is Phase.TO_ROLL
            and self.turn == seat
            and self.cube.owner in (None, seat)
            and not self.crawford
            and self.cube.value < self.needs[seat]
        )

    def may_beaver(self, seat: int) -> bool:
        return (
            self.beavers
            and self.cube_offered_by == self.turn == other(seat)
            and 2 * self.cube.value < self.needs[seat]
        )

    def legal_plays(self, seat: int) -> list[board.Hops]:
        if self.phase is Phase.TO_MOVE and self.turn == seat and self.dice:
            return board.legal_plays(self.pos, seat, self.dice)
        return []

    def opened(self, dice: Dice, auto_doubles: int) -> "Game":
        cube = Cube(1 if 1 in self.needs else 2**auto_doubles)
        return replace(self, phase=Phase.TO_MOVE, turn=int(dice[1] > dice[0]), dice=dice, cube=cube)

    def stopped(self) -> "Game":
        return replace(self, phase=Phase.MATCH_OVER, cube_offered_by=None, resign=None)

    def after(self, event: events.BySeat) -> "Game":
        """Raises Refusal. Links and dice are for the match to check."""
        seat = event.seat
        if seat != self.decider:
            raise Refusal("not your turn")
        match event:
            case events.Roll(dice=dice):
                if self.phase is not Phase.TO_ROLL:
                    raise Refusal("may not roll")
                return replace(self, phase=Phase.TO_MOVE, dice=dice)
            case events.Play(hops=hops):
                return self._after_play(seat, hops)
            case events.Double():
                if not self.may_double(seat):
                    raise Refusal("may not double")
                return replace(self, phase=Phase.CUBE_OFFERED, cube_offered_by=seat)
            case events.Take() | events.Pass() | events.Beaver():
                return self._after_cube_answer(event)
            case events.Resign(level=level):
                if self.phase not in (Phase.TO_ROLL, Phase.TO_MOVE):
                    raise Refusal("not your turn")
                if level <= self.declined_level:
                    raise Refusal("a new resignation must be higher than the one declined")
                return replace(self, phase=Phase.RESIGN_OFFERED, resign=Resignation(seat, level))
        if self.resign is None:
            raise Refusal("no resignation to answer")
        if isinstance(event, events.ResignAccept):
            return self._won(seat, self.resign.level, "resign")
        phase = Phase.TO_MOVE if self.dice else Phase.TO_ROLL
        return replace(self, phase=phase, resign=None, declined_level=self.resign.level)

    def _after_play(self, seat: int, hops: board.Hops) -> "Game":
        if self.phase is not Phase.TO_MOVE or self.dice is None:
            raise Refusal("illegal play")
        pos = board.play(self.pos, seat, self.dice, hops)
        if pos[seat][OFF] < sum(pos[seat]):
            return replace(
                self, pos=pos, phase=Phase.TO_ROLL, turn=other(seat), dice=None, declined_level=0
            )
        loser = pos[other(seat)]
        level = 1 if loser[OFF] else 3 if any(loser[WINNERS_HOME:OFF]) else 2
        return replace(self, pos=pos)._won(seat, level, WINS[level])

    def _after_cube_answer(self, event: events.BySeat) -> "Game":
        seat, doubled = event.seat, 2 * self.cube.value
        if isinstance(event, events.Beaver):
            if not self.may_beaver(seat):
                raise Refusal("may not beaver")
            return replace(self, cube=Cube(doubled, seat), cube_offered_by=seat)
        if self.cube_offered_by is None or self.turn is None:
            raise Refusal("no double to answer")
        if isinstance(event, events.Pass):
            return self._won(self.cube_offered_by, 1, "pass")
        # The cube goes to whoever was first doubled: the taker, or else the beaverer.
        cube = Cube(doubled, other(self.turn))
        return replace(self, phase=Phase.TO_ROLL, cube=cube, cube_offered_by=None)

    def _won(self, seat: int, level: int, how: How) -> "Game":
        result = Result(seat, level * self.cube.value, how)
        phase = Phase.MATCH_OVER if result.points >= self.needs[seat] else Phase.GAME_OVER
        return replace(
            self, phase=phase, dice=None, cube_offered_by=None, resign=None, result=result
        )
