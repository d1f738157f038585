"""A game as one line of templates/games/past_games.html."""

from typing import Any

import msgspec
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.archive.wording import KINDS, SPEEDS, day_played, describe_terms, is_guest, rating_change
from games.live.chat import plain_text
from games.models import Game, Seat
from games.rules import chess
from games.rules.backgammon import terms as backgammon_terms
from games.rules.backgammon.events import NoResult
from games.rules.chess.events import Reason
from games.rules.chess.terms import Terms
from games.views import phrases
from games.views.seating import COLORS

VERDICTS = {"won": _("Won"), "lost": _("Lost"), "drawn": _("Draw"), "": _("Void")}
SCORES = {"won": "1\N{EN DASH}0", "lost": "0\N{EN DASH}1", "drawn": "½\N{EN DASH}½", "": "*"}
# A forfeit leaves the score as it stood, so the score alone may not tell who lost.
FORFEITS = {
    "resigned": _("%(name)s resigned"),
    "timeout": _("%(name)s ran out of time"),
    "disconnected": _("%(name)s left"),
    "adjudicated": _("Adjudicated against %(name)s"),
}


def describe(game: Game, player: User | None) -> dict[str, Any]:
    """From the player's side, if there is one. The game comes from `games.archive.search`."""
    first, second = game.seats.all()
    if player and second.user_id == player.pk:
        first, second = second, first
    row: dict[str, Any] = {"game": game, "url": game.get_absolute_url(), "date": _date(game)}
    if game.kind == chess.KIND:
        row |= _chess(game, first)
    else:
        row |= _backgammon(game, first, second, score_in_details=bool(player))
    if player:
        change = rating_change(first)
        row |= {
            "outcome": first.outcome,
            "verdict": VERDICTS[first.outcome],
            "opponent": _side(second),
            "change": "" if change is None else f"{change:+d}".replace("-", "\N{MINUS SIGN}"),
        }
    else:
        row["sides"] = [_side(first), _side(second)]
    if game.ended_at is None:
        row |= {"outcome": "live", "verdict": _("Live")}
    return row


def _side(seat: Seat) -> dict[str, Any]:
    rating = None if seat.rating is None else round(seat.rating)
    return {"name": seat.player_name, "guest": is_guest(seat), "rating": rating}


def _chess(game: Game, first: Seat) -> dict[str, Any]:
    terms = msgspec.convert(game.terms, Terms)
    parts: list[object] = []
    if game.reason and game.reason != Reason.IMPORTED:
        parts.append(phrases.REASONS[Reason(game.reason)])
    if game.imported:
        # A file need not say what the clock was, which is not to say that there was none.
        event = plain_text(game.tags.get("Event", "")).strip("? ")
        parts += [event and f"“{event}”", terms.chess960 and phrases.PRESENCE["chess960"]]
    else:
        parts += [describe_terms(terms), terms.clock and SPEEDS[game.pool], _stakes(game)]
    return {
        "verdict": SCORES[first.outcome],
        "color": COLORS[first.number],
        "details": _joined(parts),
        "download": {"url": reverse("game_pgn", args=[game.pk]), "format": "PGN"},
    }


def _backgammon(game: Game, first: Seat, second: Seat, *, score_in_details: bool) -> dict[str, Any]:
    terms = msgspec.convert(game.terms, backgammon_terms.Terms)
    score = ending = download = None
    if game.reason in set(NoResult):
        ending = str(_("The match was aborted"))
    elif game.score:
        score = f"{game.score[first.number]}\N{EN DASH}{game.score[second.number]}"
        download = {"url": reverse("match_mat", args=[game.pk]), "format": "MAT"}
        if game.reason in FORFEITS:
            loser = first if first.outcome == Seat.Outcome.LOST else second
            # Isolated, so that a name written from right to left cannot reorder the line.
            name = f"\N{FIRST STRONG ISOLATE}{loser.player_name}\N{POP DIRECTIONAL ISOLATE}"
            ending = FORFEITS[game.reason] % {"name": name}
    length = _("Match to %d") % terms.match_length
    parts = [KINDS[game.kind], length, score_in_details and score, ending, _stakes(game)]
    return {"verdict": score or SCORES[""], "details": _joined(parts), "download": download}


def _stakes(game: Game) -> object:
    return _("Rated") if game.rated else _("Casual")


def _joined(parts: list[object]) -> str:
    return " · ".join(str(part) for part in parts if part)


def _date(game: Game) -> str:
    if game.imported:
        written = game.tags.get("UTCDate") or game.tags.get("Date", "")
        if not written.startswith(f"{game.started_at:%Y}"):
            return ""
        if "?" in written:
            return day_played(game, "M Y" if written[5:7].isdigit() else "Y")
    return day_played(game)
