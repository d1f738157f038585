"""Chess, as `games.rules.game.Rules`. White has seat 0."""

from typing import Any

import msgspec

from games.rules.chess.events import ChessEvent
from games.rules.chess.referee import decide
from games.rules.chess.state import ChessState
from games.rules.chess.terms import Terms
from games.rules.game import Event

__all__ = ["KIND", "begin", "decide", "decode"]

KIND = "chess"

_decoder: msgspec.json.Decoder[list[Event]] = msgspec.json.Decoder(list[ChessEvent])


def begin(terms: dict[str, Any], at_ms: int) -> ChessState:
    return ChessState.begin(msgspec.convert(terms, Terms), at_ms)


def decode(events: str) -> list[Event]:
    return _decoder.decode(events)
