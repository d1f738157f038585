"""What moderators do to people. Each function logs itself; `by` is None for a command."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import address_bans
from accounts.models import Announcement, Deed, Note, User
from accounts.models.user import moment, with_reason
from accounts.signals import announced, kicked, noted

BAN_FIELDS = ["is_active", "banned_until", "ban_reason"]
MUTE_FIELDS = ["is_muted", "muted_until", "mute_reason"]


@transaction.atomic
def kick(user: User, *, by: User | None = None, reason: str = "") -> None:
    """Close the user's sockets. They may come straight back."""
    kicked.send(User, user=user, initiator=by.name if by else None, reason=reason)
    Deed.log(by, Deed.Action.KICK, user, reason)


@transaction.atomic
def warn(user: User, *, by: User | None = None, reason: str) -> None:
    tell(user, Note.Kind.WARNING, with_reason(_("Warning from a moderator"), reason))
    Deed.log(by, Deed.Action.WARN, user, reason)


@transaction.atomic
def mute(
    user: User, *, by: User | None = None, reason: str = "", length: timedelta | None = None
) -> None:
    """Refuse the user's chat, for that long or for good."""
    user.is_muted, user.muted_until, user.mute_reason = True, _end(length), reason
    user.save(update_fields=MUTE_FIELDS)
    user.notes.filter(kind__in=[Note.Kind.MUTED, Note.Kind.LIFTED]).delete()
    tell(user, Note.Kind.MUTED, user.mute_notice)
    Deed.log(by, Deed.Action.MUTE, user, with_reason(_how_long(user.muted_until), reason))


@transaction.atomic
def lift_mute(user: User, *, by: User | None = None, reason: str = "") -> None:
    user.is_muted, user.muted_until, user.mute_reason = False, None, ""
    user.save(update_fields=MUTE_FIELDS)
    user.notes.filter(kind=Note.Kind.MUTED).delete()
    tell(user, Note.Kind.LIFTED, with_reason(_("You may chat again"), reason))
    Deed.log(by, Deed.Action.LIFT_MUTE, user, reason)


@transaction.atomic
def ban(
    user: User,
    *,
    by: User | None = None,
    reason: str = "",
    length: timedelta | None = None,
    address_too: bool = False,
) -> bool:
    """Close the user's sockets and refuse their password, sessions, key and tokens.

    Returns whether their address is now refused too, which it cannot be if it is not known.
    """
    user.is_active, user.banned_until, user.ban_reason = False, _end(length), reason
    user.save(update_fields=BAN_FIELDS)
    extent = _how_long(user.banned_until)
    if address_refused := address_too and address_bans.ban(user):
        extent = _("%s, and their address for a day") % extent
    Deed.log(by, Deed.Action.BAN, user, with_reason(extent, reason))
    return address_refused


@transaction.atomic
def lift_ban(user: User, *, by: User | None = None, reason: str = "") -> None:
    user.is_active, user.banned_until, user.ban_reason = True, None, ""
    user.save(update_fields=BAN_FIELDS)
    address_bans.lift(user)
    tell(user, Note.Kind.LIFTED, with_reason(_("Your ban is lifted"), reason))
    Deed.log(by, Deed.Action.LIFT_BAN, user, reason)


@transaction.atomic
def announce(text: str, *, by: User | None = None, length: timedelta) -> Announcement:
    """Tell every socket now, and show it on pages for that long in place of any other."""
    Announcement.objects.all().delete()
    announcement = Announcement.objects.create(text=text, until=timezone.now() + length)
    announced.send(Announcement, announcement=announcement)
    Deed.log(by, Deed.Action.ANNOUNCE, detail=text)
    return announcement


def tell(user: User, kind: Note.Kind, text: str) -> None:
    noted.send(Note, note=Note.objects.create(user=user, kind=kind, text=text))


def clear_expired() -> None:
    """A loaded user already shows them as over. This is for queries, such as the leaderboard's."""
    now = timezone.now()
    User.objects.filter(banned_until__lte=now, is_deleted=False).update(
        is_active=True, banned_until=None, ban_reason=""
    )
    unmuted = User.objects.filter(muted_until__lte=now)
    Note.objects.filter(user__in=unmuted, kind=Note.Kind.MUTED).delete()
    unmuted.update(is_muted=False, muted_until=None, mute_reason="")


def _end(length: timedelta | None) -> datetime | None:
    return None if length is None else timezone.now() + length


def _how_long(until: datetime | None) -> str:
    return _("Until %s") % moment(until) if until else _("For good")
