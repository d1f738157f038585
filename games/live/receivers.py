"""Carries what `accounts` announces to the sockets."""

from typing import Any

from django.dispatch import receiver

from accounts import signals
from accounts.models import User
from games.live import news
from games.live.cards import people


@receiver(signals.kicked)
def _kicked(user: User, initiator: str | None, reason: str, **kwargs: Any) -> None:
    news.post(news.Kicked(initiator, reason), to=[user.pk])


@receiver(signals.signed_out)
def _signed_out(user: User, sign_in: str, **kwargs: Any) -> None:
    news.post(news.SignedOut(sign_in), to=[user.pk])


@receiver(signals.guest_name_wanted)
def _guest_is_about(guest: User, **kwargs: Any) -> bool:
    return any(person.online or person.playing for person in people([guest.pk]).values())
