"""What every game's rules have in common: all that the live core knows about them.

Times are milliseconds of *play time*, which stands still while the site is down.
"""

from typing import Any, Literal, Protocol, Self, TypeVar

from msgspec import Struct

from games.rules.ratings import Rating

SEATS = (0, 1)
# A key in a game's terms. Such a game cannot be called off, taken back or followed by a rematch,
# and whoever does not begin it loses it, unrated.
BINDING = "binding"
Outcome = Literal["won", "lost", "drawn"]
T = TypeVar("T")


def other(seat: int) -> int:
    return 1 - seat


def with_seat(pair: tuple[T, T], seat: int, value: T) -> tuple[T, T]:
    return (value, pair[1]) if seat == 0 else (pair[0], value)


class Refusal(Exception):
    """An action that is not allowed. The message is for whoever tried it."""


class Deadline(Struct, frozen=True, order=True):
    """When the game ends by itself, unless `seat` does something first."""

    at_ms: int
    seat: int


class Action(Struct, frozen=True):
    """Something a player, an admin or the passage of time asks of a game."""


class Disconnect(Action, frozen=True):
    seat: int


class Reconnect(Action, frozen=True):
    seat: int


class Expire(Action, frozen=True):
    """End the game if its deadline has passed."""


class Resume(Action, frozen=True):
    """Carry on after the site's outage of this number, or after failing to store a row."""

    outage: int
    lost_ms: int = 0  # play time that passed while the game could not be written to


class Interrupt(Action, frozen=True):
    """The server is stopping, and a player's client has not said that it can come back."""


class Restore(Action, frozen=True):
    """The site has been put back to a backup, after which more of the game may have been seen."""


class Adjudicate(Action, frozen=True):
    winner: int | None


class Abort(Action, frozen=True):
    """An arbiter's abort, at any time."""


class Event(Struct, frozen=True, tag_field="type", tag=str.lower, omit_defaults=True):
    """Something that happened. Events are stored, so their names and fields are a file format."""


class Began(Event, frozen=True):
    """The only event of a game's entry 0."""

    outage: int = 0  # how many the site had had by then


class Resumed(Event, frozen=True):
    outage: int
    lost_ms: int = 0


class Away(Event, frozen=True):
    seat: int


class Back(Event, frozen=True):
    seat: int


class Ended(Event, frozen=True):
    reason: str
    winner: int | None = None
    counts: bool = True  # false for a game with no result
    rates: bool = True  # false for a result that must not change ratings

    def outcome(self, seat: int) -> Outcome | None:
        if not self.counts:
            return None
        if self.winner is None:
            return "drawn"
        return "won" if self.winner == seat else "lost"


class State(Protocol):
    """A game at one moment. It is immutable, so an action that is not stored leaves no trace."""

    @property
    def ending(self) -> Ended | None: ...

    @property
    def deadline(self) -> Deadline | None: ...

    def is_away(self, seat: int) -> bool: ...

    def apply(self, event: Event, at_ms: int) -> Self:
        """The state after an event that `decide` once gave."""


class Rules(Protocol):
    PUPILS_START: Rating
    RATES_GUESTS: bool  # whether two guests can play a rated game
    ASKERS_SEATS: tuple[int, ...]  # those that chance may give whoever offers a game

    def begin(self, terms: dict[str, Any], at_ms: int) -> State: ...

    def decide(self, state: Any, action: Action, now_ms: int) -> tuple[list[Event], State]:
        """What the action causes (nothing, if it is a repeat) and the state after that.

        Raises Refusal.
        """

    def decode(self, events: str) -> list[Event]: ...

    def pool(self, terms: dict[str, Any]) -> str:
        """Which of a player's ratings a game on these terms is for."""

    def pairing_key(self, terms: dict[str, Any]) -> str:
        """Equal for terms whose seeks may be paired."""

    def rating_now(self, stored: Rating | None, idle_days: float) -> Rating: ...

    def rate(
        self, first: Rating, second: Rating, winner: int | None, terms: dict[str, Any], /
    ) -> tuple[Rating, Rating]: ...
