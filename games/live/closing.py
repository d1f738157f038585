"""Invites and seeks that end with no game."""

from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts import sql
from games.live import lobby, news
from games.live.cards import people
from games.models import Invite

EXPIRED_AT_ONCE = 25  # each is announced, and the transaction must stay short
KEPT_FOR = timedelta(days=30)


@transaction.atomic(savepoint=False)
def close(invites: QuerySet[Invite], status: Invite.Status) -> int:
    """Close those that are open and tell their people. Returns how many there were."""
    still_open = invites.filter(status=Invite.Status.OPEN).select_for_update().order_by("pk")
    return close_locked(list(still_open), status)


def open_offers(user_ids: Collection[int], *, lock: bool = False) -> list[Invite]:
    """These people's invites and seeks. Locked in the order of `close`, they cannot deadlock."""
    theirs = f"(status = 'open' AND {{}} IN ({sql.marks(user_ids)}))".format
    where = f"{theirs('inviter_id')} OR {theirs('invitee_id')}"
    where += f" ORDER BY id {sql.locking()}" if lock else ""
    return sql.select(Invite, where, [*user_ids] * 2) if user_ids else []


def close_locked(closing: list[Invite], status: Invite.Status) -> int:
    if closing:
        Invite.objects.filter(pk__in=[invite.pk for invite in closing]).update(status=status)
        everyone = people({pk for invite in closing for pk in invite.concerns})
        for invite in closing:
            invitee = everyone[invite.invitee_id] if invite.invitee_id else None
            closed = news.InviteClosed(
                invite.id, status.value, everyone[invite.inviter_id], invitee, invite.kind
            )
            news.post(closed, to=invite.concerns)
            if invitee is None:
                lobby.announce_change()
    return len(closing)


def withdraw_all(user_id: int, kind: str) -> None:
    close(Invite.objects.filter(inviter_id=user_id, kind=kind), Invite.Status.WITHDRAWN)


def expire(now_ms: int) -> None:
    due = Invite.objects.open().filter(expires_ms__lte=now_ms)
    if ids := list(due.values_list("pk", flat=True)[:EXPIRED_AT_ONCE]):
        close(due.filter(pk__in=ids), Invite.Status.EXPIRED)


def forget_old() -> None:
    """An accepted invite lives on as its game."""
    old = Invite.objects.filter(created_at__lt=timezone.now() - KEPT_FOR)
    Invite.objects.filter(pk__in=list(old.values_list("pk", flat=True)[:500])).delete()
