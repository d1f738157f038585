from games.rules.game import Action


class Play(Action, frozen=True):
    seat: int
    uci: str
    ply: int | None = None  # which move of the game this is meant to be, from 1
    think_ms: int | None = None  # as the client reports it
    ping_ms: int | None = None  # as the server has measured it


class Resign(Action, frozen=True):
    seat: int


class Leave(Action, frozen=True):
    seat: int
    farewell: str | None = None


class OfferDraw(Action, frozen=True):
    """Offer a draw, or accept the one that the opponent has offered."""

    seat: int


class DeclineDraw(Action, frozen=True):
    seat: int


class OfferTakeback(Action, frozen=True):
    """Ask to take back one's own last move, and any reply to it."""

    seat: int


class AnswerTakeback(Action, frozen=True):
    seat: int
    accept: bool


class WithdrawTakeback(Action, frozen=True):
    seat: int


class CallOff(Action, frozen=True):
    """A player's abort, before both sides have moved."""

    seat: int


class Claim(Action, frozen=True):
    """End the game because the opponent has been away too long."""

    seat: int
    draw: bool = False
