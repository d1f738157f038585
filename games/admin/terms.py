"""A game's terms in words."""

from typing import Any

import msgspec
from django.utils.translation import gettext as _

from games.rules import backgammon
from games.rules.backgammon.terms import Terms as MatchTerms
from games.rules.chess.terms import Terms


def describe(kind: str, stored: dict[str, Any]) -> str:
    if kind == backgammon.KIND:
        match = msgspec.convert(stored, MatchTerms)
        return f"{_('Backgammon')}, {match.label}, {match.clock_label}"
    return f"{_('Chess')}, {_of_chess(msgspec.convert(stored, Terms))}"


def _of_chess(terms: Terms) -> str:
    parts = []
    if clock := terms.clock:
        minutes, seconds = divmod(clock.initial_s, 60)
        initial = f"{minutes}:{seconds:02}" if seconds else minutes
        parts.append(f"{initial}+{clock.increment_s}")
    if terms.seconds_per_move:
        parts.append(_("%d s a move") % terms.seconds_per_move)
    if not parts:
        parts.append(_("no clock"))
    if terms.chess960:
        parts.append(_("Chess960"))
    if terms.from_position:
        parts.append(_("from %s") % terms.fen)
    return ", ".join(parts)
