"""A chess game's terms in words."""

from typing import Any

import msgspec
from django.utils.translation import gettext as _

from games.rules.chess.terms import Terms


def describe(stored: dict[str, Any]) -> str:
    terms = msgspec.convert(stored, Terms)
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
