"""What happens in a match. The `Signed` events make up its record; the journal has them all."""

from enum import StrEnum, auto
from typing import Annotated, Literal

from msgspec import Meta

from games.rules.backgammon.board import Hop
from games.rules.backgammon.signing import Hex32
from games.rules.backgammon.terms import Count, Seat
from games.rules.game import Away, Back, Began, Ended, Event, Resumed

Die = Annotated[int, Meta(ge=1, le=6)]
Level = Annotated[int, Meta(ge=1, le=3)]  # a single game, a gammon, a backgammon
Forfeiture = Literal["resigned", "timeout", "disconnected", "adjudicated"]


class NoResult(StrEnum):
    """Why a match ended with no record. One with a record ends by `score` or a `Forfeiture`."""

    HANDSHAKE_TIMEOUT = auto()
    IDLE_EXPIRY = auto()
    SERVER_RESTART = auto()
    ABORTED = auto()  # by a moderator


class Signed(Event, frozen=True, forbid_unknown_fields=True):
    n: Count  # from 1
    ms: Count  # since the match was created


class NewGame(Signed, frozen=True):
    game: Count
    x: tuple[Hex32, Hex32]  # each seat's link
    s: Hex32  # the server's


class Open(Signed, frozen=True):
    dice: tuple[Die, Die]  # by seat
    ties: Count


class BySeat(Signed, frozen=True):
    seat: Seat


class Roll(BySeat, frozen=True):
    x: Hex32
    s: Hex32
    dice: tuple[Die, Die]


class Play(BySeat, frozen=True):
    hops: Annotated[tuple[Hop, ...], Meta(max_length=4)]


class Double(BySeat, frozen=True):
    pass


class Take(BySeat, frozen=True):
    pass


class Pass(BySeat, frozen=True):
    pass


class Beaver(BySeat, frozen=True):
    pass


class Resign(BySeat, frozen=True):
    level: Level


class ResignAccept(BySeat, frozen=True, tag="resign-accept"):
    pass


class ResignDecline(BySeat, frozen=True, tag="resign-decline"):
    pass


class Forfeit(BySeat, frozen=True):
    """`seat` loses the match."""

    reason: Forfeiture


class Acked(Event, frozen=True):
    seat: int
    sig: str | None


class Revealed(Event, frozen=True):
    """A link for the next game, which nobody may see until the other seat's has come."""

    seat: int
    x: str


Answer = Double | Take | Pass | Beaver | ResignAccept | ResignDecline  # with only a seat
SignedEvent = NewGame | Open | Roll | Play | Resign | Answer | Forfeit
MatchEvent = SignedEvent | Acked | Revealed | Began | Resumed | Away | Back | Ended
