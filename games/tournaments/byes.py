"""Byes that are asked for. Each action raises Refusal, and then changes nothing."""

from django.utils.translation import gettext as _

from accounts.models import User
from games.models import Entrant, Ruling, Tournament
from games.rules.game import Refusal
from games.rules.tournaments.sheet import Bye
from games.tournaments.changes import (
    changing,
    log,
    require_arbiter,
    require_self_or_arbiter,
    require_unfinished,
)
from games.tournaments.entries import fresh


def take(entrant: Entrant, round_: int, *, by: User | None, bye: Bye | None = None) -> Bye:
    """Sit out a Swiss round that is not paired yet. Only the arbiter may say what it scores."""
    own = require_self_or_arbiter(entrant, by)
    if bye:
        require_arbiter(entrant.tournament, by)
        if bye not in (Bye.FULL, Bye.HALF, Bye.ZERO):
            raise Refusal(_("A bye scores one point, half a point or nothing."))
    with changing(entrant.tournament_id) as tournament:
        entrant = fresh(entrant)
        _require_coming(tournament, round_)
        if not entrant.is_playing:
            raise Refusal(_("A player who has withdrawn cannot take a bye."))
        before = entrant.byes.get(str(round_), "")
        given = bye or Bye(before or _earned(tournament, entrant, round_))
        entrant.byes[str(round_)] = given.value
        entrant.save(update_fields=["byes"])
        if given != before and (bye or not own):
            about = {"entrant": entrant, "round": round_, "before": before, "after": given.value}
            log(tournament, by, Ruling.Action.BYE, **about)
        return given


def cancel(entrant: Entrant, round_: int, *, by: User | None) -> None:
    own = require_self_or_arbiter(entrant, by)
    with changing(entrant.tournament_id) as tournament:
        entrant = fresh(entrant)
        _require_coming(tournament, round_)
        before = entrant.byes.pop(str(round_), "")
        entrant.save(update_fields=["byes"])
        if before and not own:
            log(tournament, by, Ruling.Action.BYE, entrant=entrant, round=round_, before=before)


def _require_coming(tournament: Tournament, round_: int) -> None:
    require_unfinished(tournament)
    if not tournament.is_swiss:
        raise Refusal(_("Byes can be taken only in a Swiss."))
    if not tournament.round < round_ <= tournament.rounds:
        raise Refusal(_("Round %d is not one that is still to be paired.") % round_)


def _earned(tournament: Tournament, entrant: Entrant, round_: int) -> Bye:
    had = tournament.boards.filter(white=entrant, bye=Bye.HALF).count()
    coming = [bye for each, bye in entrant.byes.items() if int(each) > tournament.round]
    allowed = had + coming.count(Bye.HALF) < tournament.half_point_byes
    return Bye.HALF if allowed and round_ < tournament.rounds else Bye.ZERO
