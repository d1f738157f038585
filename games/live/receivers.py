"""Carries what `accounts` announces to the sockets."""

from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from accounts import signals
from accounts.models import Announcement, Block, Note, User
from accounts.notices import ANNOUNCEMENT
from games.live import closing, lobby, moderating, news, permits
from games.live.cards import people
from games.models import Invite


@receiver(signals.kicked)
def _kicked(user: User, initiator: str | None, reason: str, **kwargs: Any) -> None:
    news.post(news.Kicked(initiator, reason), to=[user.pk])


@receiver(signals.noted)
def _noted(note: Note, **kwargs: Any) -> None:
    news.post(news.Told(note.kind, note.pk, note.text), to=[note.user_id])


@receiver(signals.announced)
def _announced(announcement: Announcement, **kwargs: Any) -> None:
    news.post(news.Told(ANNOUNCEMENT, announcement.pk, announcement.text), to=[moderating.EVERYONE])


@receiver(signals.signed_out)
def _signed_out(user: User, sign_in: str, **kwargs: Any) -> None:
    news.post(news.SignedOut(sign_in), to=[user.pk])


@receiver(signals.user_changed)
def _user_changed(user_ids: list[int], **kwargs: Any) -> None:
    news.post(news.Changed(), to=user_ids)
    lobby.announce_change()


@receiver(signals.policy_changed)
def _policy_changed(**kwargs: Any) -> None:
    permits.announce_change()


@receiver(post_save, sender=Block)
def _blocked(instance: Block, **kwargs: Any) -> None:
    pair = (instance.blocker_id, instance.blocked_id)
    between = Invite.objects.filter(inviter__in=pair, invitee__in=pair)
    closing.close(between, Invite.Status.EXPIRED)


@receiver(signals.guest_name_wanted)
def _guest_is_about(guest: User, **kwargs: Any) -> bool:
    return any(person.online or person.playing for person in people([guest.pk]).values())
