"""Which tournaments need a director now, and the rounds that start by themselves."""

from datetime import datetime, timedelta
from math import inf

from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone

from games.models import Board, Tournament
from games.rules.game import Refusal
from games.tournaments import rounds

LEASE_MS = 10_000

State = Tournament.State


def in_need(now_ms: int, within_s: float) -> dict[str, float]:
    """Their ids, each with the seconds until its timer is due, if it has one.

    Not so one that waits for its arbiter, or for a time that is further off.
    """
    on_the_site = Board.objects.filter(
        Board.PENDING, tournament=OuterRef("pk"), over_the_board=False
    )
    due = Q(trouble="", due_ms__lte=now_ms + int(within_s * 1000))
    running = Q(state=State.RUNNING) & (
        Q(system=Tournament.System.ARENA) | due | Exists(on_the_site)
    )
    soon = timezone.now() + timedelta(seconds=within_s)
    starting = Q(state=State.OPEN, trouble="", starts_at__lte=soon)
    found = Tournament.objects.filter(running | starting)
    return {
        pk: _seconds_left(starts_at if state == State.OPEN else None, due_ms, now_ms)
        for pk, state, starts_at, due_ms in found.values_list("pk", "state", "starts_at", "due_ms")
    }


def start_round_if_due(tournament: Tournament, now_ms: int) -> bool:
    """Returns whether it did."""
    if tournament.trouble or not _is_due(tournament, now_ms):
        return False
    # The lease only saves other workers the effort. `start_round` is safe without it.
    unchanged = Tournament.objects.filter(pk=tournament.pk, version=tournament.version)
    if not unchanged.filter(leased_ms__lte=now_ms).update(leased_ms=now_ms + LEASE_MS):
        return False
    try:
        rounds.start_round(tournament, by=None, number=tournament.round + 1)
    except Refusal as refusal:
        unchanged.update(trouble=str(refusal), version=F("version") + 1)
        Tournament.objects.filter(pk=tournament.pk).update(leased_ms=0)
        return False
    return True


def _seconds_left(starts_at: datetime | None, due_ms: int | None, now_ms: int) -> float:
    if starts_at:
        return (starts_at - timezone.now()).total_seconds()
    return inf if due_ms is None else (due_ms - now_ms) / 1000


def _is_due(tournament: Tournament, now_ms: int) -> bool:
    if tournament.state == State.OPEN:
        return tournament.starts_at is not None and tournament.starts_at <= timezone.now()
    return not tournament.is_arena and tournament.due_ms is not None and tournament.due_ms <= now_ms
