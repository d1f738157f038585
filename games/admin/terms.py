"""A game's terms in words."""

from typing import Any

import msgspec

from games.archive.wording import KINDS, describe_terms
from games.rules import backgammon
from games.rules.backgammon.terms import Terms as MatchTerms
from games.rules.chess.terms import Terms


def describe(kind: str, stored: dict[str, Any]) -> str:
    if kind == backgammon.KIND:
        match = msgspec.convert(stored, MatchTerms)
        return f"{KINDS[kind]} · {match.label} · {match.clock_label}"
    terms = msgspec.convert(stored, Terms)
    position = f": {terms.fen}" if terms.from_position else ""
    return f"{KINDS[kind]} · {describe_terms(terms)}{position}"
