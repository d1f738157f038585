from random import Random

from games.rules.chess import decide
from games.rules.chess.actions import Play
from games.rules.chess.events import result_text
from games.rules.chess.state import ChessState
from games.rules.chess.terms import propose

WHITE, BLACK = 0, 1


class Sitting:
    """A game of chess with a clock that the test moves."""

    def __init__(self, **terms):
        self.now_ms = 1_000_000
        self.state = ChessState.begin(propose(random=Random(1), **terms), self.now_ms)

    def do(self, action):
        events, self.state = decide(self.state, action, self.now_ms)
        return events

    def play(self, *ucis):
        for uci in ucis:
            self.do(Play(self.state.turn, uci))
        return self

    def wait(self, seconds):
        self.now_ms += round(seconds * 1000)
        return self

    def clocks(self):
        return tuple(self.state.clock_ms(seat, self.now_ms) for seat in (WHITE, BLACK))

    @property
    def result(self):
        ending = self.state.ending
        return ending and (result_text(ending), ending.reason)
