"""What every change to a tournament goes through.

Transactions lock the tournament first, and only then any people.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.live.broadcasts import publish_on_commit
from games.live.pulse import read_play_time
from games.models import Board, Entrant, Ruling, Tournament
from games.rules.game import Refusal
from games.tournaments import rights

GROUP = "tournaments"  # wakes the directors


@contextmanager
def changing(tournament_id: str) -> Iterator[Tournament]:
    """The tournament as it is now, locked. It is saved with a new version, unless refused."""
    with transaction.atomic():
        locked = Tournament.objects.filter(pk=tournament_id).select_for_update(no_key=True)
        if (tournament := locked.first()) is None:
            raise Refusal(_("There is no such tournament."))
        tournament.trouble = ""  # any change may be the cure, so the timer tries again
        yield tournament
        tournament.version += 1
        tournament.save()
        publish_on_commit(GROUP, {"type": "tournament.changed"})


def update_each(model: type[Model], columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    """Each row is the new values, then the id. `bulk_update` would hold the lock much longer."""
    assignments = ", ".join(f"{column} = %s" for column in columns)
    with connection.cursor() as cursor:
        cursor.executemany(f"UPDATE {model._meta.db_table} SET {assignments} WHERE id = %s", rows)


def require_creator(user: User) -> None:
    """Call in the transaction that makes them an organiser. It locks them, so that limits hold."""
    User.objects.filter(pk=user.pk).select_for_update(no_key=True).exists()
    if reason := rights.why_not_create(user):
        raise Refusal(reason)


def require_arbiter(tournament: Tournament, by: User | None) -> None:
    """`by` is None for a command."""
    if by and not rights.may_arbitrate(by, tournament):
        raise Refusal(_("Only the arbiter can do that."))


def require_self_or_arbiter(entrant: Entrant, by: User | None) -> bool:
    """Returns whether it is their own entry."""
    own = by is not None and by.pk == entrant.user_id
    if not own:
        require_arbiter(entrant.tournament, by)
    return own


def require_unmuted(by: User | None) -> None:
    """For words that others will read."""
    if by and by.is_muted:
        raise Refusal(by.mute_notice)


def require_unfinished(tournament: Tournament) -> None:
    if tournament.is_over:
        raise Refusal(_("This tournament is over."))


def log(tournament: Tournament, by: User | None, action: Ruling.Action, **about: Any) -> None:
    Ruling.objects.create(tournament=tournament, by=by, action=action, **about)


def end(tournament: Tournament, state: Tournament.State) -> None:
    tournament.state, tournament.ended_at, tournament.due_ms = state, timezone.now(), None


def move_on(tournament: Tournament) -> None:
    """After results have changed: set the timer for the next round, or finish after the last."""
    if tournament.is_arena or tournament.state != Tournament.State.RUNNING:
        return
    if tournament.boards.filter(Board.PENDING).exists():
        tournament.due_ms = None
    elif tournament.round >= tournament.rounds:
        end(tournament, Tournament.State.FINISHED)
    elif tournament.break_s is not None and tournament.due_ms is None:
        tournament.due_ms = read_play_time() + tournament.break_s * 1000
