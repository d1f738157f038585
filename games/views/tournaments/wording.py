"""How the pages put a tournament's terms, results, scores and links."""

from collections.abc import Iterator

import msgspec
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from games.archive.wording import describe_terms
from games.models import Tournament
from games.models.game import ID_LENGTH
from games.rules.chess.terms import Terms
from games.rules.tournaments.sheet import Bye, Result

RESULTS: dict[str, str] = {
    Result.WHITE_WINS: "1\N{EN DASH}0",
    Result.DRAW: "½\N{EN DASH}½",
    Result.BLACK_WINS: "0\N{EN DASH}1",
    Result.WHITE_BY_FORFEIT: "+ / \N{MINUS SIGN}",
    Result.BLACK_BY_FORFEIT: "\N{MINUS SIGN} / +",
    Result.DOUBLE_FORFEIT: "\N{MINUS SIGN} / \N{MINUS SIGN}",
}
BYES = {
    Bye.PAIRING: _("Odd one out, 1 point"),
    Bye.REST: _("Rests this round"),
    Bye.FULL: _("Bye, 1 point"),
    Bye.HALF: _("Bye, ½ point"),
    Bye.ZERO: _("Not playing, no points"),
}
_FRACTIONS = ("", "¼", "½", "¾")


def score(points: float) -> str:
    """Such as "3½". Tie-breaks come in quarters."""
    whole, quarters = divmod(round(points * 4), 4)
    return f"{whole or ''}{_FRACTIONS[quarters]}" or "0"


def address_before(name: str, sample: str) -> str:
    """An address up to its last part. Reversing one for each row would be a tenth of a table."""
    return reverse(name, args=[sample]).removesuffix(sample)


def games_address() -> str:
    return address_before("game", "0" * ID_LENGTH)


def summary(tournament: Tournament) -> str:
    return " · ".join(map(str, _terms(tournament)))


def progress(tournament: Tournament) -> str:
    if tournament.state != Tournament.State.RUNNING or tournament.is_arena:
        return tournament.get_state_display()
    blanks = {"round": tournament.round, "rounds": tournament.rounds}
    return _("Round %(round)d of %(rounds)d") % blanks


def _terms(tournament: Tournament) -> Iterator[object]:
    yield tournament.get_system_display()
    if tournament.is_arena:
        yield ngettext("%d minute", "%d minutes", tournament.minutes) % tournament.minutes
    elif (tournament.is_over and tournament.round) or (
        tournament.is_swiss and not tournament.round
    ):
        rounds = tournament.round or tournament.rounds
        yield ngettext("%d round", "%d rounds", rounds) % rounds
    if (terms := msgspec.convert(tournament.terms, Terms)).clock:
        yield describe_terms(terms)
    if tournament.over_the_board:
        yield _("Over the board")
    else:
        yield _("Rated") if tournament.rated else _("Casual")
