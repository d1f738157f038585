"""A *sign-in* names how a socket logged in, so that ending it closes just those sockets.

Ending a sign-in also ends every one whose name starts with it.
"""

from typing import Any

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db.models.signals import post_delete, post_save, pre_delete
from django.dispatch import receiver
from django.utils import timezone

from accounts.models import Token, User
from accounts.secrets import digest
from accounts.signals import kicked, signed_out

ANY = ""
BY_PASSWORD = "password/"
BY_KEY = "key/"


def by_session(session_key: str) -> str:
    return f"{BY_PASSWORD}{digest(session_key)}/"


def by_token(token: Token) -> str:
    return f"token/{token.pk}/"


def forget_expired_sessions() -> None:
    """A few at a time, so that no move waits for it."""
    expired = Session.objects.filter(expire_date__lt=timezone.now())
    Session.objects.filter(pk__in=expired.values("pk")[:200]).delete()


@receiver(post_delete, sender=Session)
def _session_ended(instance: Session, **kwargs: Any) -> None:
    """By signing out, or by someone else signing in on the same browser."""
    if instance.expire_date < timezone.now():
        return  # `clearsessions` deletes these by the thousand, in one transaction
    user_id = instance.get_decoded().get(SESSION_KEY)
    if user_id and (user := User.objects.filter(pk=user_id).first()):
        signed_out.send(User, user=user, sign_in=by_session(instance.session_key))


@receiver(post_delete, sender=Token)
def _token_revoked(instance: Token, **kwargs: Any) -> None:
    signed_out.send(User, user=instance.user, sign_in=by_token(instance))


@receiver(pre_delete, sender=User)
def _user_deleted(instance: User, **kwargs: Any) -> None:
    signed_out.send(User, user=instance, sign_in=ANY)


@receiver(post_save, sender=User)
def _user_changed(instance: User, created: bool, **kwargs: Any) -> None:
    """Here and not in a view, so that the admin, commands and the shell all reach sockets."""
    if created:
        return
    if not instance.is_active:
        kicked.send(User, user=instance, initiator=None, reason=instance.ban_notice)
    elif _old_password_is_void(instance):
        signed_out.send(User, user=instance, sign_in=BY_PASSWORD)


def _old_password_is_void(user: User) -> bool:
    changed = user._password is not None  # type: ignore[attr-defined]
    return changed or not (user.is_guest or user.has_usable_password())
