from games.rules.game import Action


class Play(Action, frozen=True):
    seat: int
    uci: str
    ply: int | None = None  # which move of the game this is meant to be, from 1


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


class Claim(Action, frozen=True):
    """End the game because the opponent has been away too long."""

    seat: int
    draw: bool = False


class Adjudicate(Action, frozen=True):
    winner: int | None


class Abort(Action, frozen=True):
    pass
