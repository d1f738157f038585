"""A stored game's moves as they stood in the end, without those that were taken back."""

from collections.abc import Iterator

import msgspec

from games.models import Game
from games.reviews.study import Pause, history
from games.rules.chess.pgn import main_line
from games.rules.chess.state import ChessState
from games.rules.chess.terms import Terms


def states(game: Game, pause: Pause) -> Iterator[ChessState]:
    """At the start, and after each move."""
    moves, _ending = main_line(history(game, pause))
    state = ChessState.begin(msgspec.convert(game.terms, Terms), 0)
    yield state
    for moved in moves:
        pause()
        state = state.apply(moved, 0)
        yield state
