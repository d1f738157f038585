from games.rules.backgammon.board import Hops
from games.rules.backgammon.dice import Chain
from games.rules.backgammon.events import Answer, Level
from games.rules.backgammon.terms import Seat
from games.rules.game import Action


class BySeat(Action, frozen=True):
    seat: Seat


class Ack(BySeat, frozen=True):
    sig: str | None


class Reveal(BySeat, frozen=True):
    """A seat's entropy for the next game."""

    x: str
    server_chain: Chain


class Abandon(BySeat, frozen=True):
    pass


class Decision(BySeat, frozen=True):
    expect: int  # how many events there were when it was taken


class Roll(Decision, frozen=True):
    x: str
    server_chain: Chain


class Play(Decision, frozen=True):
    hops: Hops


class Resign(Decision, frozen=True):
    level: Level


class Say(Decision, frozen=True):
    """Double, or answer a double or a resignation."""

    answer: type[Answer]


class Seal(Action, frozen=True):
    """Close the record of a match that is over, without waiting any longer for signatures."""
