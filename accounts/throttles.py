"""Limits on guessing passwords, making users and importing. Every one wears off."""

from dataclasses import dataclass
from datetime import timedelta
from math import ceil

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.addresses import limit_key
from accounts.models import Budget
from accounts.models.user import fold
from accounts.secrets import digest


@dataclass(frozen=True)
class Throttle:
    key: str | None  # None for someone exempt
    burst: int
    refill: timedelta

    def check(self) -> None:
        """Raises ValidationError if the budget is spent."""
        budget = Budget.objects.filter(key=digest(self.key)).first() if self.key else None
        if budget is None:
            return
        wait = budget.full_at - timezone.now() - (self.burst - 1) * self.refill
        if wait > timedelta():
            raise ValidationError(
                _("Too many attempts. Try again in %(seconds)d s."),
                code="throttled",
                params={"seconds": ceil(wait.total_seconds())},
            )

    def spend(self) -> None:
        """Raises ValidationError if the budget is spent, and otherwise takes one from it."""
        if self.key is None:
            return
        with transaction.atomic():
            now = timezone.now()
            budget, _created = Budget.objects.select_for_update().get_or_create(
                key=digest(self.key), defaults={"full_at": now}
            )
            self.check()
            budget.full_at = max(budget.full_at, now) + self.refill
            budget.save()


def failed_logins(address: str) -> Throttle:
    return _per_address("failed logins", address)


def new_users(address: str) -> Throttle:
    return _per_address("new users", address)


def mail_requests(address: str) -> Throttle:
    return _per_address("mail requests", address)


def imports(user_id: int) -> Throttle:
    """Of games and of tournaments together."""
    return Throttle(f"imports {user_id}", burst=10, refill=timedelta(minutes=2))


def wrong_passwords(address: str, username: str) -> Throttle:
    """By account and address, so that nobody can lock out someone who is elsewhere."""
    key = f"wrong passwords {limit_key(address) or address} {fold(username)}"
    return Throttle(key, burst=10, refill=timedelta(seconds=30))


def _per_address(purpose: str, address: str) -> Throttle:
    key = limit_key(address)
    return Throttle(key and f"{purpose} {key}", burst=150, refill=timedelta(seconds=10))


def forget_full_budgets() -> None:
    Budget.objects.filter(full_at__lt=timezone.now()).delete()
