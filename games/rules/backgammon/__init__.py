"""Backgammon, as `games.rules.game.Rules`. What the live core calls a game is here a match."""

from typing import Any

import msgspec

from games.rules.backgammon import fibs
from games.rules.backgammon.events import MatchEvent
from games.rules.backgammon.referee import decide
from games.rules.backgammon.state import MatchState
from games.rules.backgammon.terms import MatchTerms, Terms
from games.rules.game import Event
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

KIND = "backgammon"
POOL = "match"
RATES_GUESTS = True
PUPILS_START = fibs.NEWCOMER
ASKERS_SEATS: tuple[int, ...] = (0,)  # the opening roll decides who starts

_decoder: msgspec.json.Decoder[list[Event]] = msgspec.json.Decoder(list[MatchEvent])


def begin(terms: dict[str, Any], at_ms: int) -> MatchState:
    return MatchState.begin(msgspec.convert(terms, MatchTerms), at_ms)


def decode(events: str) -> list[Event]:
    return _decoder.decode(events)


def pool(terms: dict[str, Any]) -> str:
    return POOL


def pairing_key(terms: dict[str, Any]) -> str:
    return repr(msgspec.convert(terms, Terms))


def rating_now(stored: Rating | None, idle_days: float) -> Rating:
    return stored or fibs.NEWCOMER


def rate(
    first: Rating, second: Rating, winner: int | None, terms: dict[str, Any]
) -> tuple[Rating, Rating]:
    length = msgspec.convert(terms, Terms).match_length
    if winner == 0:
        return fibs.after_match(first, second, length)
    return fibs.after_match(second, first, length)[::-1]
