"""A stored game's moves as they stood in the end, without those that were taken back."""

from collections.abc import Iterator

import msgspec

from games.models import Game
from games.reviews.study import Pause, history
from games.rules.chess.events import Moved, TookBack
from games.rules.chess.state import ChessState
from games.rules.chess.terms import Terms


def states(game: Game, pause: Pause) -> Iterator[ChessState]:
    """At the start, and after each move."""
    moves: list[Moved] = []
    for event in history(game, pause):
        if isinstance(event, Moved):
            moves.append(event)
        elif isinstance(event, TookBack):
            del moves[-event.plies :]
    state = ChessState.begin(msgspec.convert(game.terms, Terms), 0)
    yield state
    for moved in moves:
        pause()
        state = state.apply(moved, 0)
        yield state
