"""Chess, as `games.rules.game.Rules`. White has seat 0."""

from typing import Any

import msgspec
from msgspec.structs import replace

from games.rules import ratings
from games.rules.chess.events import ChessEvent
from games.rules.chess.referee import decide
from games.rules.chess.state import ChessState
from games.rules.chess.terms import Terms
from games.rules.game import SEATS, Event
from games.rules.ratings import Rating

__all__ = [
    "ASKERS_SEATS",
    "KIND",
    "PUPILS_START",
    "RATES_GUESTS",
    "begin",
    "decide",
    "decode",
    "pairing_key",
    "pool",
    "rate",
    "rating_now",
]

KIND = "chess"
RATES_GUESTS = False
PUPILS_START = Rating(800.0, 400.0)
ASKERS_SEATS: tuple[int, ...] = SEATS

_decoder: msgspec.json.Decoder[list[Event]] = msgspec.json.Decoder(list[ChessEvent])


def begin(terms: dict[str, Any], at_ms: int) -> ChessState:
    return ChessState.begin(msgspec.convert(terms, Terms), at_ms)


def decode(events: str) -> list[Event]:
    return _decoder.decode(events)


def pool(terms: dict[str, Any]) -> str:
    return msgspec.convert(terms, Terms).speed


def pairing_key(terms: dict[str, Any]) -> str:
    agreed = msgspec.convert(terms, Terms)
    # One random Chess960 start is as good as another.
    return repr(agreed if agreed.from_position else replace(agreed, fen=""))


def rating_now(stored: Rating | None, idle_days: float) -> Rating:
    return ratings.after_idling(stored, idle_days) if stored else Rating()


def rate(
    white: Rating, black: Rating, winner: int | None, terms: dict[str, Any]
) -> tuple[Rating, Rating]:
    score = 0.5 if winner is None else 1 - winner
    return ratings.after_game(white, black, score), ratings.after_game(black, white, 1 - score)
