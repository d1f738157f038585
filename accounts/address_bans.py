"""Refusing new guests and accounts from where a banned person came. No address is stored."""

from collections.abc import Iterable, Mapping
from datetime import timedelta
from typing import Any

from django.contrib.auth.signals import user_logged_in
from django.core.exceptions import ValidationError
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts import sql
from accounts.addresses import subscriber
from accounts.models import AddressBan, LastAddress, User

A_DAY = timedelta(days=1)

_REPLACE = """
    ON CONFLICT (user_id) DO UPDATE SET digest = excluded.digest, seen_at = excluded.seen_at
"""


def check(address: str) -> None:
    """Call before making a guest or an account. Raises ValidationError to refuse."""
    if AddressBan.objects.filter(digest=_digest(address), until__gt=timezone.now()).exists():
        raise ValidationError(
            _("New players cannot join from this network today. Existing accounts can sign in."),
            code="address_banned",
        )


def remember(addresses: Mapping[int, str]) -> None:
    """By users' ids. Call when sockets log in: signing in on a page does so by itself."""
    now = sql.now()
    if rows := [(pk, _digest(address), now) for pk, address in addresses.items()]:
        sql.write(*sql.insertion("accounts_lastaddress (user_id, digest, seen_at)", rows, _REPLACE))


def ban(user: User) -> bool:
    """Returns whether the user's address is known."""
    if last := LastAddress.objects.filter(user=user).first():
        AddressBan.objects.create(digest=last.digest, until=timezone.now() + A_DAY, user=user)
    return last is not None


def lift(user: User) -> None:
    AddressBan.objects.filter(user=user).delete()


def forget_old(*, online: Iterable[int]) -> None:
    now = timezone.now()
    AddressBan.objects.filter(until__lt=now).delete()
    LastAddress.objects.filter(seen_at__lt=now - A_DAY).exclude(user__in=online).delete()


def _digest(address: str) -> str:
    # Keyed, since there are few enough addresses to try them all.
    return salted_hmac(__name__, subscriber(address), algorithm="sha256").hexdigest()


@receiver(user_logged_in)
def _signed_in(request: HttpRequest | None, user: User, **kwargs: Any) -> None:
    if request and (address := request.META.get("REMOTE_ADDR")):
        remember({user.pk: address})
