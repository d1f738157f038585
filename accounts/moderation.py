from accounts.models import User
from accounts.signals import kicked

MAX_REASON_LENGTH = 200


def kick(user: User, *, by: User | None = None, reason: str = "") -> None:
    """Close the user's sockets. They may come straight back."""
    kicked.send(User, user=user, initiator=by.name if by else None, reason=reason)


def ban(user: User, *, reason: str = "") -> None:
    """Close the user's sockets and refuse their password, sessions and tokens."""
    user.is_active = False
    user.ban_reason = reason
    user.save(update_fields=["is_active", "ban_reason"])


def lift_ban(user: User) -> None:
    user.is_active = True
    user.ban_reason = ""
    user.save(update_fields=["is_active", "ban_reason"])
