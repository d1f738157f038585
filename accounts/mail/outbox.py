"""Asking for mail. Each function raises ValidationError to refuse.

Nothing here looks an address up, so neither an answer nor its timing can say who has an account.
"""

from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import EmailValidator
from django.db import transaction
from django.utils import timezone
from django.utils.encoding import punycode
from django.utils.translation import gettext_lazy as _

from accounts import throttles
from accounts.models import Budget, Key, Letter, Pupil, User
from accounts.models.mail import Purpose
from accounts.secrets import digest

QUOTA = 5
QUOTA_PERIOD = timedelta(hours=1)
MAX_ADDRESS_LENGTH = 254

UNAVAILABLE = _("E-mail is unavailable on this site.")
NOT_FOR_PUPILS = _("Pupils' accounts do not use e-mail.")
NOT_AN_ADDRESS = _("That is not an e-mail address.")
OVER_QUOTA = _("Too many e-mails have been asked for. The limit is 5 an hour, so try again later.")


def is_available() -> bool:
    return bool(settings.EMAIL_AVAILABLE)


def check(user: User | None = None) -> None:
    """Refuse unless the site sends mail, and would at this user's request."""
    if not is_available():
        raise ValidationError(UNAVAILABLE, code="unavailable")
    if user and Pupil.objects.filter(user=user).exists():
        raise ValidationError(NOT_FOR_PUPILS, code="pupil")


def clean_address(text: str) -> str:
    """The one spelling in which an address is stored, counted and sent to."""
    mailbox, _at, domain = text.strip().rpartition("@")
    # Quoted mailboxes and IP literals are legal, but only mischief needs them.
    if len(text) <= MAX_ADDRESS_LENGTH and mailbox.isascii() and not {'"', "["} & set(text):
        with suppress(UnicodeError, ValidationError):
            email = f"{mailbox}@{punycode(domain)}".lower()
            EmailValidator(allowlist=[])(email)
            # A mail program would read "=?" as the start of an encoded word.
            if len(email) <= MAX_ADDRESS_LENGTH and "=?" not in email:
                return email
    raise ValidationError(NOT_AN_ADDRESS, code="invalid")


def redact(email: str) -> str | None:
    """Enough for its owner to recognise."""
    mailbox, _at, domain = email.rpartition("@")
    return f"{mailbox[0] if len(mailbox) > 1 else ''}***@{domain}" if email else None


def ask(
    purpose: Purpose,
    email: str,
    address: str,
    asker: User | None,
    details: dict[str, Any] | None = None,
) -> None:
    """Queue a letter to a cleaned `email`, for someone at the network address `address`."""
    check(asker)
    network = throttles.mail_requests(address)
    network.check()
    # Read first, so that a refusal takes no lock.
    quotas = [_free_slots(who) for who in (email, *([_quota_name(asker)] if asker else []))]
    if not all(quotas):
        raise ValidationError(OVER_QUOTA, code="throttled")
    with transaction.atomic():
        network.spend()
        for slots in quotas:
            _spend_one(slots)
        owner = None if purpose in (Purpose.SIGN_IN, Purpose.RESET) else asker
        Letter.objects.create(purpose=purpose, email=email, user=owner, details=details or {})


def _quota_name(user: User) -> str:
    """By key, which would outlast deleting the user and saying hello again."""
    return Key.objects.filter(user=user).values_list("pub", flat=True).first() or f"user {user.pk}"


def _free_slots(who: str) -> list[throttles.Throttle]:
    """Five budgets of one. One budget of five would refill, and so allow nine within an hour."""
    names = {digest(name): name for name in (f"mail {slot} {who}" for slot in range(QUOTA))}
    spent = Budget.objects.filter(key__in=names, full_at__gt=timezone.now())
    taken = set(spent.values_list("key", flat=True))
    return [
        throttles.Throttle(name, burst=1, refill=QUOTA_PERIOD)
        for key, name in names.items()
        if key not in taken
    ]


def _spend_one(slots: list[throttles.Throttle]) -> None:
    for slot in slots:
        with suppress(ValidationError):  # another request has just had it
            return slot.spend()
    raise ValidationError(OVER_QUOTA, code="throttled")
