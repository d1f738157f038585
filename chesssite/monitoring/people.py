"""Logs kicks, bans and the sign-in pages' refusals."""

import logging
from typing import Any

from django.contrib.auth.signals import user_login_failed
from django.http import HttpRequest

from accounts.models import User
from accounts.signals import kicked
from chesssite.logs import ALWAYS

logger = logging.getLogger(__name__)


def listen() -> None:
    """In a server. A command says for itself what it did."""
    kicked.connect(_kicked)
    user_login_failed.connect(_login_failed)


def _kicked(user: User, initiator: str | None, reason: str, **kwargs: Any) -> None:
    if user.is_active:
        logger.info("%s was kicked by %s: %r", user, initiator or "nobody", reason, extra=ALWAYS)
    else:
        logger.info("%s is banned: %r", user, user.ban_reason, extra=ALWAYS)


def _login_failed(request: HttpRequest | None, **kwargs: Any) -> None:
    # Without the name, since people type passwords there. A socket logs its own refusals.
    if request and request.path:
        logger.info("Refused a sign-in from %s.", request.META.get("REMOTE_ADDR"))
