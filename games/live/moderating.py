"""The moderators' words on their way to sockets, and the end of sanctions whose time is up."""

from msgspec import Struct

from accounts import address_bans, moderation
from accounts.models import Note
from accounts.notices import ANNOUNCEMENT
from games.models import Presence


class Told(Struct, frozen=True, tag=True):
    """A note for one person, or an announcement."""

    kind: str
    id: int
    message: str


def unheard(user_id: int) -> list[Told]:
    notes = Note.objects.filter(user=user_id, heard=False).order_by("pk")
    return [Told(*values) for values in notes.values_list("kind", "pk", "text")]


def is_personal(told: Told) -> bool:
    return told.kind != ANNOUNCEMENT


def mark_heard(note_id: int) -> None:
    Note.objects.filter(pk=note_id).update(heard=True)


def tidy() -> None:
    moderation.clear_expired()
    address_bans.forget_old(online=Presence.objects.values_list("user", flat=True))
