"""The daily mail's list. Each function raises ValidationError to refuse."""

from collections.abc import Callable
from datetime import date, timedelta
from functools import partial
from typing import Any

from django.core.exceptions import ValidationError
from django.core.signing import BadSignature, Signer
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.mail import links, outbox
from accounts.models import Letter, Link, Subscription, User
from accounts.models.mail import Purpose

HOUR = 7  # of the daily mail, in UTC
QUEUED_AT_ONCE = 25  # so that a sign-in link never waits behind the whole list
PENDING_FOR = timedelta(days=3)  # longer than its letter and then its link can last


def subscribe(user: User, email: str, address: str) -> bool:
    """Returns whether a link is on its way. An address that has confirmed already needs none."""
    outbox.check(user)
    email = outbox.clean_address(email)
    theirs = Subscription.objects.filter(user=user)
    if theirs.filter(email=email, state=Subscription.State.ACTIVE).update(daily=True):
        return False
    with transaction.atomic():
        outbox.ask(Purpose.SUBSCRIBE, email, address, user)
        # A new row for a new address, so that the old one's unsubscribe link cannot end it.
        theirs.exclude(email=email).delete()
        Subscription.objects.update_or_create(
            user=user, defaults={"email": email, "asked_at": timezone.now()}
        )
    return True


@transaction.atomic
def confirm(link: Link) -> None:
    user = links.spend(link)
    # One address gets one mail a day, however many guests its owner has been.
    Subscription.objects.filter(email=link.email).exclude(user=user).delete()
    Subscription.objects.filter(user=user).update(
        state=Subscription.State.ACTIVE, confirmed_at=timezone.now()
    )


def set_daily(user: User, daily: bool) -> None:
    if not Subscription.objects.filter(user=user).update(daily=daily):
        raise ValidationError(_("You have no subscription."))


@transaction.atomic
def forget(user: User) -> None:
    Subscription.objects.filter(user=user).delete()
    user.letters.filter(purpose=Purpose.SUBSCRIBE).delete()
    user.links.filter(purpose=Purpose.SUBSCRIBE).delete()


def wanting_mail() -> QuerySet[Subscription]:
    active = Subscription.objects.filter(state=Subscription.State.ACTIVE)
    return active.filter(daily=True, user__is_active=True)


def queue_daily(details_of: Callable[[date], dict[str, Any]]) -> int:
    """Queue today's mail for some who are still owed it, and return for how many."""
    now = timezone.now()
    owed = wanting_mail().exclude(mailed_on__gte=now.date())
    room = QUEUED_AT_ONCE - Letter.objects.filter(purpose=Purpose.DAILY, attempts=0).count()
    if now.hour < HOUR or room <= 0 or not owed.exists():
        return 0
    details = details_of(now.date())
    with transaction.atomic():
        # Marked and queued together, under a lock, so that only one worker does it.
        wishes = list(owed.select_for_update(skip_locked=True, of=["self"])[:room])
        Subscription.objects.filter(pk__in=[wish.pk for wish in wishes]).update(
            mailed_on=now.date()
        )
        letter = partial(Letter, purpose=Purpose.DAILY, details=details, asked_at=now)
        Letter.objects.bulk_create(
            letter(user_id=wish.user_id, email=wish.email) for wish in wishes
        )
    return len(wishes)


def unsubscribe_path(subscription: Subscription) -> str:
    """It works for as long as the subscription lasts."""
    return reverse("unsubscribe", args=[_signer().sign(subscription.pk.hex)])


def named_by(token: str) -> QuerySet[Subscription] | None:
    """The subscription of an unsubscribe link, unless it has ended. None if we made no such."""
    try:
        return Subscription.objects.filter(pk=_signer().unsign(token)).select_related("user")
    except BadSignature:
        return None


def forget_unconfirmed() -> None:
    pending = Subscription.objects.filter(state=Subscription.State.PENDING)
    pending.filter(asked_at__lt=timezone.now() - PENDING_FOR).delete()


def _signer() -> Signer:
    return Signer(salt="unsubscribe", sep=".")
