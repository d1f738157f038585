"""The reviews that wait. Each write is one conditional update, so workers need no other lock."""

from datetime import timedelta
from typing import Any
from uuid import uuid4

from django.db.models import QuerySet
from django.db.models.functions import Now

from games.models import Review

GROUP = "reviews"
ASKED = {"type": "review.asked"}
LEASE = timedelta(seconds=20)


def waiting() -> QuerySet[Review]:
    return Review.objects.filter(state=Review.State.WAITING)


def next_free() -> str | None:
    return _free().order_by("asked_at").values_list("pk", flat=True).first()


def ahead_of(review: Review) -> int:
    return waiting().filter(hitch="", asked_at__lte=review.asked_at).exclude(pk=review.pk).count()


def claim(game_id: str) -> Review | None:
    """None if another worker was first."""
    lease = uuid4()
    _free().filter(pk=game_id).update(lease=lease, free_at=Now() + LEASE)
    return Review.objects.filter(pk=game_id, lease=lease).select_related("game").first()


def renew(review: Review, **changes: Any) -> bool:
    """False if it has gone, or gone to another worker."""
    return bool(_held(review).update(free_at=Now() + LEASE, **changes))


def release(review: Review, rest: timedelta = timedelta(), **changes: Any) -> None:
    # SQLite compares times as text, and a sum has more digits: now + 0 would be later than now.
    _held(review).update(lease=None, free_at=Now() + rest if rest else Now(), **changes)


def take_over() -> None:
    """For a worker that knows itself to be the only one."""
    waiting().exclude(lease=None).update(lease=None, free_at=Now())


def _free() -> QuerySet[Review]:
    return waiting().filter(free_at__lte=Now())


def _held(review: Review) -> QuerySet[Review]:
    return Review.objects.filter(pk=review.pk, lease=review.lease)
