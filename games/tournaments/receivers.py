"""Carries what happens to an account into its tournaments."""

from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import F
from django.dispatch import receiver

from accounts import signals
from accounts.models import User
from games.models import Tournament
from games.tournaments import entries

# Both wait for the commit, since a tournament must be locked before its people are.


@receiver([signals.kicked, signals.signed_out])
def _put_out(user: User, **kwargs: Any) -> None:
    """A ban kicks, and a deletion signs out."""
    transaction.on_commit(partial(_withdraw_if_shut_out, user.pk))


@receiver(signals.user_changed)
def _user_changed(user_ids: list[int], **kwargs: Any) -> None:
    transaction.on_commit(partial(_show_anew, user_ids))


def _withdraw_if_shut_out(user_id: int) -> None:
    entered = Tournament.objects.filter(entrants__user=user_id, entrants__user__is_active=False)
    if tournaments := list(entered):
        _show_anew([user_id])
        for tournament in tournaments:
            if not tournament.is_over:
                entries.withdraw_the_shut_out(tournament)


def _show_anew(user_ids: list[int]) -> None:
    """Their names may have changed."""
    Tournament.objects.filter(entrants__user__in=user_ids).update(version=F("version") + 1)
