"""The three levels differ only in their checker play."""

from typing import NamedTuple


class Level(NamedTuple):
    plies: int
    noise: float  # the standard deviation of what is added to each play's equity


LEVELS = {
    "easy": Level(plies=1, noise=0.2),
    "medium": Level(plies=1, noise=0.06),
    "hard": Level(plies=2, noise=0),
}
CUBE_PLIES = 2
