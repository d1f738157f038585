"""What the moderators have to say to whoever is looking at a page."""

from typing import NamedTuple

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare

from accounts import access
from accounts.context_processors import policy_of
from accounts.models import Announcement, User

ANNOUNCEMENT = "announcement"  # a kind of notice, beside those of a Note
DISMISSED_COOKIE = "dismissed"  # an announcement's id, which frontend/site/notices.ts writes


class Notice(NamedTuple):
    kind: str
    id: int | None  # None for one that cannot be dismissed
    message: str


def notices_for(request: HttpRequest) -> list[Notice]:
    found = []
    if isinstance(request.user, User):
        notes = request.user.notes.order_by("pk")
        found += [Notice(note.kind, note.pk, note.text) for note in notes]
    elif banned := _banned_owner(request):
        found.append(Notice("ban", None, banned.ban_notice))
    if (
        (announcement := Announcement.current())
        and request.COOKIES.get(DISMISSED_COOKIE) != str(announcement.pk)
        and access.may_browse(request.user, policy_of(request))
    ):
        found.append(Notice(ANNOUNCEMENT, announcement.pk, announcement.text))
    return found


def _banned_owner(request: HttpRequest) -> User | None:
    """To Django a banned person's session is nobody's, which would leave them wondering."""
    if user_id := request.session.get(SESSION_KEY):
        user = User.objects.filter(pk=user_id, is_deleted=False).first()
        proof = request.session.get(HASH_SESSION_KEY, "")
        if user and constant_time_compare(proof, user.get_session_auth_hash()):
            return None if user.is_active else user
    return None
