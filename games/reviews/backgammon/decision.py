"""What the engine is asked about a match, and what it answers."""

from msgspec import Struct

from games.bots.backgammon.levels import CUBE_PLIES
from games.bots.backgammon.question import Choice
from games.rules.backgammon import events
from games.rules.backgammon.game import Game

PLIES = CUBE_PLIES  # for plays too, so that all losses are measured alike

Judged = (
    events.Open
    | events.Roll
    | events.Play
    | events.Double
    | events.Take
    | events.Pass
    | events.Beaver
)


class Decision(Struct, frozen=True):
    game: Game  # before the event, or just after the opening roll
    event: Judged

    @property
    def seat(self) -> int:
        assert self.game.decider is not None
        return self.game.decider


class Finding(Struct, frozen=True, array_like=True):
    """For whoever decided. Equities are scaled so that winning the cube's value is worth 1."""

    chance: float  # of winning the match, afterwards
    loss: float | None = None  # None if the choice was forced or obvious
    best: Choice | None = None
    luck: float | None = None
