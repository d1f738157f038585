"""Creating a tournament, changing it and ending it."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.classes.teachers import classes_of
from accounts.models import User
from games.live.chat import plain_text
from games.models import Board, Ruling, Tournament
from games.rules.game import Refusal
from games.tournaments import kinds, results, rights
from games.tournaments.changes import (
    changing,
    end,
    log,
    move_on,
    require_arbiter,
    require_creator,
    require_unfinished,
    require_unmuted,
)

CHANGEABLE = ("name", "description", "rounds", "break_s", "no_show_s", "half_point_byes")
CHANGEABLE_BEFORE_THE_START = (*CHANGEABLE, "starts_at", "minutes", "terms")


@transaction.atomic
def create(tournament: Tournament, *, by: User) -> Tournament:
    """Check and save a new one. Raises Refusal."""
    require_creator(by)
    _validate(tournament)
    if tournament.audience not in rights.audiences_for(by):
        raise Refusal(_("You cannot create a tournament for those people."))
    if tournament.classroom_id and not classes_of(by).filter(pk=tournament.classroom_id).exists():
        raise Refusal(_("You do not teach that class."))
    if tournament.rated and not rights.is_organiser(by):
        raise Refusal(_("Only organisers and teachers can hold rated tournaments."))
    tournament.organiser = by
    tournament.save(force_insert=True)
    return tournament


def change(tournament: Tournament, *, by: User | None, **values: Any) -> None:
    """Raises Refusal."""
    require_arbiter(tournament, by)
    with changing(tournament.pk) as tournament:
        require_unfinished(tournament)
        values = {name: new for name, new in values.items() if getattr(tournament, name) != new}
        if tournament.is_round_robin:
            values.pop("rounds", None)
        if not values:
            return
        if values.keys() & {"name", "description"}:
            require_unmuted(by)
        if values.keys() - (CHANGEABLE if tournament.round else CHANGEABLE_BEFORE_THE_START):
            raise Refusal(_("That can no longer be changed."))
        for name, value in values.items():
            setattr(tournament, name, value)
        _validate(tournament)
        if tournament.rounds < tournament.round and tournament.is_swiss:
            raise Refusal(_("%d rounds have been paired already.") % tournament.round)
        if "break_s" in values and not tournament.is_arena:
            tournament.due_ms = None
        move_on(tournament)
        log(tournament, by, Ruling.Action.CHANGE)


def finish(tournament: Tournament, *, by: User | None) -> None:
    """End it early, with the standings as they are. Raises Refusal."""
    require_arbiter(tournament, by)
    results.collect(tournament)
    with changing(tournament.pk) as tournament:
        if tournament.state == Tournament.State.FINISHED:
            return
        require_unfinished(tournament)
        if not tournament.round:
            raise Refusal(_("It has not started. Cancel it instead."))
        if not tournament.is_arena and tournament.boards.filter(Board.PENDING).exists():
            raise Refusal(_("Round %d still has games with no result.") % tournament.round)
        end(tournament, Tournament.State.FINISHED)
        log(tournament, by, Ruling.Action.FINISH)


def cancel(tournament: Tournament, *, by: User | None) -> None:
    """Games in progress play on, and count for nothing here. Raises Refusal."""
    require_arbiter(tournament, by)
    with changing(tournament.pk) as tournament:
        require_unfinished(tournament)
        end(tournament, Tournament.State.CANCELLED)
        log(tournament, by, Ruling.Action.CANCEL)


def _validate(tournament: Tournament) -> None:
    tournament.name = plain_text(tournament.name)
    try:
        tournament.full_clean(exclude=["headers"])
    except ValidationError as error:
        raise Refusal(" ".join(error.messages)) from None
    if not tournament.over_the_board:
        kinds.check_playable(tournament.kind, tournament.terms)
