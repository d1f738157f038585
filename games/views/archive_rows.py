"""A game as one line of templates/games/past_games.html."""

from typing import Any

import msgspec
from django.template.defaultfilters import date
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.archive.wording import SPEEDS, rating_change
from games.live.chat import plain_text
from games.models import Game, Seat
from games.rules.chess.events import Reason
from games.rules.chess.terms import Terms
from games.views import phrases

COLORS = ("white", "black")
VERDICTS = {"won": _("Won"), "lost": _("Lost"), "drawn": _("Draw"), "": _("Void")}
SCORES = {"won": "1\N{EN DASH}0", "lost": "0\N{EN DASH}1", "drawn": "½\N{EN DASH}½", "": "*"}


def describe(game: Game, player: User | None) -> dict[str, Any]:
    """From the player's side, if there is one. The game comes from `games.archive.search`."""
    white, black = game.seats.all()
    row: dict[str, Any] = {
        "game": game,
        "url": game.get_absolute_url(),
        "details": _details(game),
        "date": _date(game),
    }
    if player:
        own, other = (white, black) if white.user_id == player.pk else (black, white)
        change = rating_change(own)
        row |= {
            "outcome": own.outcome,
            "verdict": VERDICTS[own.outcome],
            "color": COLORS[own.number],
            "opponent": _side(other),
            "change": "" if change is None else f"{change:+d}".replace("-", "\N{MINUS SIGN}"),
        }
    else:
        row |= {"verdict": SCORES[white.outcome], "white": _side(white), "black": _side(black)}
    if game.ended_at is None:
        row |= {"outcome": "live", "verdict": _("Live")}
    return row


def _side(seat: Seat) -> dict[str, Any]:
    return {"name": seat.player_name, "rating": None if seat.rating is None else round(seat.rating)}


def _details(game: Game) -> str:
    terms = msgspec.convert(game.terms, Terms)
    parts: list[object] = []
    if game.reason and game.reason != Reason.IMPORTED:
        parts.append(phrases.REASONS[Reason(game.reason)])
    if game.imported:
        # A file need not say what the clock was, which is not to say that there was none.
        event = plain_text(game.tags.get("Event", "")).strip("? ")
        parts += [event and f"“{event}”", terms.chess960 and phrases.PRESENCE["chess960"]]
    else:
        parts += [phrases.describe_terms(terms), terms.clock and SPEEDS[game.pool]]
        parts.append(_("Rated") if game.rated else _("Casual"))
    return " · ".join(str(part) for part in parts if part)


def _date(game: Game) -> str:
    if game.imported:
        written = game.tags.get("UTCDate") or game.tags.get("Date", "")
        if not written.startswith(f"{game.started_at:%Y}"):
            return ""
        if "?" in written:
            return date(game.started_at, "M Y" if written[5:7].isdigit() else "Y")
    return date(game.started_at, "j M Y")
