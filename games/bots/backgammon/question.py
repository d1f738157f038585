"""All that the computer is told of a match, and what it may answer."""

from typing import Literal

from msgspec import Struct

from games.rules.backgammon import events
from games.rules.backgammon.board import OFF, Hops
from games.rules.backgammon.game import Game, Phase
from games.rules.backgammon.match import Match
from games.rules.game import other

Word = Literal["roll", "double", "take", "pass", "beaver", "resign-accept", "resign-decline"]
Choice = Word | Hops

SAYINGS: dict[str, type[events.Answer]] = {
    "double": events.Double,
    "take": events.Take,
    "pass": events.Pass,
    "beaver": events.Beaver,
    "resign-accept": events.ResignAccept,
    "resign-decline": events.ResignDecline,
}


class Question(Struct, frozen=True):
    """Nothing here is hidden from the opponent, so anyone can rerun the engine and compare."""

    game: Game
    seat: int  # the one to decide
    level: str
    seed: bytes  # for the noise

    @classmethod
    def of(cls, match: Match, level: str) -> "Question":
        """The match must be waiting for a decision."""
        assert match.game is not None
        assert match.decider is not None
        return cls(match.game, match.decider, level, match.h0 + match.count.to_bytes(4, "big"))

    def choices(self) -> list[Choice]:
        """Those worth weighing. The computer never offers to resign."""
        game, seat = self.game, self.seat
        if game.phase is Phase.TO_ROLL:
            return ["roll", "double"] if game.may_double(seat) else ["roll"]
        if game.phase is Phase.CUBE_OFFERED:
            return ["take", "pass", "beaver"] if game.may_beaver(seat) else ["take", "pass"]
        if offer := game.resign:
            decisive = offer.level * game.cube.value >= game.needs[seat]
            if decisive or offer.level == 3 or game.pos[other(seat)][OFF]:
                return ["resign-accept"]
            return ["resign-decline", "resign-accept"]
        return [*game.legal_plays(seat)]
