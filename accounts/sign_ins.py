"""A *sign-in* names how a socket logged in, so that ending it closes just those sockets.

Ending a sign-in also ends every one whose name starts with it.
"""

from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.db.models.signals import post_delete, post_save, pre_delete
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.models import Token, User
from accounts.secrets import digest
from accounts.signals import kicked, signed_out

ANY = ""
BY_PASSWORD = "password/"


def by_session(session_key: str) -> str:
    return f"{BY_PASSWORD}{digest(session_key)}/"


def by_token(token: Token) -> str:
    return f"token/{token.pk}/"


@receiver(user_logged_out)
def _session_ended(request: HttpRequest, user: User | None, **kwargs: Any) -> None:
    if user and request.session.session_key:
        signed_out.send(User, user=user, sign_in=by_session(request.session.session_key))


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
    elif instance._password is not None:  # type: ignore[attr-defined]
        signed_out.send(User, user=instance, sign_in=BY_PASSWORD)
