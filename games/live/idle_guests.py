"""Clears away guests who never played."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from accounts.models import LastAddress, Letter, Link, Subscription, Token, User
from games.models import DailyAnswer, Entrant, Presence, Seat, TrainingAnswer
from games.models.moderation import Report

KEPT_FOR = timedelta(days=7)
AT_ONCE = 20


def clear_some() -> int:
    """Returns how many. The search reads every guest, so it is not for the writer thread."""
    ids = list(_idle().values_list("pk", flat=True)[:AT_ONCE])
    if not ids:
        return 0
    with transaction.atomic():
        # Logging in takes the same lock, so one who has just come back is seen to be online.
        locked = User.objects.filter(pk__in=ids).order_by("pk").select_for_update()
        ids = list(locked.values_list("pk", flat=True))
        _all, by_model = _idle().filter(pk__in=ids).delete()
    return by_model.get(User._meta.label, 0)


def _idle() -> QuerySet[User]:
    long_ago = timezone.now() - KEPT_FOR
    guests = User.objects.filter(is_guest=True, date_joined__lt=long_ago)
    # Deleting someone would lift their ban or mute.
    guests = guests.filter(is_active=True, is_muted=False).exclude(last_login__gte=long_ago)
    guest = OuterRef("pk")
    reasons_to_stay = [
        *(each.objects.filter(user=guest) for each in (Seat, Presence, LastAddress, Entrant)),
        *(each.objects.filter(user=guest) for each in (Letter, Link, Subscription)),
        DailyAnswer.objects.filter(user=guest, answered_at__gte=long_ago),
        TrainingAnswer.objects.filter(user=guest, answered_at__gte=long_ago),
        Token.objects.filter(user=guest, last_used_at__gte=long_ago),
        Report.objects.filter(about=guest, resolved_at=None),
        Report.objects.filter(reporter=guest, resolved_at=None),
    ]
    return guests.filter(*(~Exists(reason) for reason in reasons_to_stay))
