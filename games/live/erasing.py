"""Deleting a person, and leaving their opponents' games whole.

Games, and the log of what staff have done, go on pointing at an emptied row.
"""

from contextlib import suppress
from secrets import token_hex
from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.auth import SESSION_KEY
from django.contrib.auth.hashers import make_password
from django.contrib.contenttypes.models import ContentType
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.db.models import ForeignObjectRel, QuerySet
from django.utils.translation import gettext as _

from accounts import sign_ins
from accounts.models import Deed, Erasure, Key, Letter, Link, Pupil, Subscription, Token, User
from accounts.signals import signed_out
from games.live import arbiter, closing, lobby, mentions
from games.models import Invite, Notice, Presence, Seat
from games.rules.game import Adjudicate, Refusal, other

DELETED_NAME = "Deleted player"
ROWS_AT_ONCE = 200
ERASURES_AT_ONCE = 5

# All else that would go with a deleted row goes with an emptied one, new models included.
SPARED = {
    "accounts.Erasure",
    "accounts.Key",  # unless it went at once, it is the public half of a sanctioned person's
    "admin.LogEntry",  # what they did as staff
    "games.Presence",  # it goes when the socket does
    "games.Refund",  # part of a game's result, which must not be given again
}


def erase(*users: User) -> None:
    """Raises ValidationError for the last admin. Call outside a transaction: it takes several."""
    # All are shut out before any is cleared, so that one reading of the sessions serves them all.
    for user_id in [user.pk for user in users if _begin(user)]:
        _clear(user_id)


def erase_own(user: User) -> None:
    """At the person's own request. Raises ValidationError."""
    user = User.objects.filter(pk=user.pk).first() or user
    if not user.is_active:
        raise ValidationError(user.ban_notice, code="banned")
    if refusal := why_not_own(user):
        raise ValidationError(refusal)
    erase(user)


def why_not_own(user: User) -> str | None:
    """Why they may not delete themselves, if they may not."""
    if Pupil.objects.filter(user=user).exists():
        return _("This account belongs to a class. Ask your teacher to delete it.")
    return _last_admin() if _admin_ids() == [user.pk] else None


def finish_erasures() -> None:
    """Take up those that a crash cut short, or that waited for a game or a socket to end."""
    for user_id in list(Erasure.objects.values_list("user", flat=True)[:ERASURES_AT_ONCE]):
        _clear(user_id)


def relations() -> list[ForeignObjectRel]:
    """Every foreign key to a user, those of many-to-many tables included."""
    fields = User._meta.get_fields(include_hidden=True)
    return [each for each in fields if isinstance(each, ForeignObjectRel) and not each.many_to_many]


def _last_admin() -> str:
    return _("This is the site's only admin. Make someone else an admin first.")


def _admin_ids(*, lock: bool = False) -> list[int]:
    admins = User.objects.filter(is_superuser=True, is_staff=True, is_active=True).order_by("pk")
    if lock:
        admins = admins.select_for_update(no_key=True)
    return list(admins.values_list("pk", flat=True))


def _begin(user: User) -> bool:
    """False if that has been done before."""
    _step_down(user.pk)  # the one step that can be refused, so before anything is lost
    if not user.is_deleted:
        mentions.remove(user)  # now, since after a crash nothing would have the name
    return _shut_out(user.pk)


@transaction.atomic
def _step_down(user_id: int) -> None:
    # Locked, or two admins who delete themselves at once would each count on the other.
    if _admin_ids(lock=True) == [user_id]:
        raise ValidationError(_last_admin(), code="last_admin")
    User.objects.filter(pk=user_id, is_superuser=True).update(is_superuser=False)


@transaction.atomic
def _shut_out(user_id: int) -> bool:
    """Take away the name and every way in, together. False if that has been done before."""
    row = User.objects.filter(pk=user_id, is_deleted=False)
    user = row.select_for_update(no_key=True).first()
    if user is None:
        return False
    Notice.objects.filter(user_id=user_id).delete()
    _unname_in_logs(user)
    signed_out.send(User, user=user, sign_in=sign_ins.ANY)
    Token.objects.filter(user=user).delete()
    if user.is_muted or not user.is_active:
        # Left with this row the key stays refused. Set free, it would come back as a new guest.
        Key.objects.filter(user=user).update(private="")
    else:
        Key.objects.filter(user=user).delete()
    if user.email:
        Letter.objects.filter(user=None, email=user.email.lower()).delete()
    for model in (Letter, Link, Pupil, Subscription):
        model.objects.filter(user=user).delete()
    row.update(**_emptied())
    closing.close(Invite.objects.involving([user_id]), Invite.Status.WITHDRAWN)
    Erasure.objects.create(user=user, has_sessions=user.last_login is not None)
    lobby.announce_change()
    return True


def _emptied() -> dict[str, Any]:
    """Every field, so that one added later is emptied too."""
    empty = User(
        username=f"~{token_hex(12)}",
        name=DELETED_NAME,
        password=make_password(None),
        is_guest=True,
        is_active=False,
        is_deleted=True,
    )
    fields = (field for field in User._meta.fields if not field.primary_key)
    return {field.attname: getattr(empty, field.attname) for field in fields}


def _unname_in_logs(user: User) -> None:
    number = f"{DELETED_NAME} #{user.pk}"
    kinds = ContentType.objects.get_for_models(User, Pupil).values()  # which share their keys
    entries = LogEntry.objects.filter(content_type__in=kinds, object_id=str(user.pk))
    entries.update(object_repr=number, change_message="")
    if not user.is_guest:
        Deed.objects.filter(by_name=user.name).update(by_name=number)
    name = mentions.pattern(user.name)
    for deed in Deed.objects.filter(person=user, detail__icontains=user.name):
        Deed.objects.filter(pk=deed.pk).update(detail=name.sub(number, deed.detail))


def _clear(user_id: int) -> None:
    seats = Seat.objects.filter(user=user_id)
    for game_id, seat in seats.filter(live=True).values_list("game_id", "number"):
        # A loss, or deleting would be a way to rob the opponent of a win.
        with suppress(Refusal):  # it has just ended
            arbiter.act(game_id, Adjudicate(other(seat)))
    # Asked first: until both are over, a result or a line of chat may yet be written.
    quiet = not (seats.filter(live=True).exists() or Presence.objects.filter(user=user_id).exists())
    _delete_sessions()
    for relation in relations():
        if relation.related_model._meta.label not in SPARED:
            _detach(relation, user_id)
    if not any(model.objects.filter(user=user_id).exists() for model in (Seat, LogEntry, Key)):
        User.objects.filter(pk=user_id).delete()
    elif quiet:
        Erasure.objects.filter(user=user_id).delete()


def _detach(relation: ForeignObjectRel, user_id: int) -> None:
    """Do to these rows what deleting the user would, a few at a time."""
    field, manager = relation.field.name, relation.related_model._base_manager
    rows: QuerySet[Any] = manager.filter(**{field: user_id})
    if relation.on_delete not in (models.CASCADE, models.SET_NULL):
        return
    while ids := list(rows.values_list("pk", flat=True)[:ROWS_AT_ONCE]):
        if relation.on_delete is models.CASCADE:
            manager.filter(pk__in=ids).delete()
        else:
            manager.filter(pk__in=ids).update(**{field: None})


def _delete_sessions() -> None:
    """Of everyone who is being erased. They are void, and only their contents say whose."""
    ids = list(Erasure.objects.filter(has_sessions=True).values_list("pk", flat=True))
    if not ids:
        return
    decode, leaving = SessionStore().decode, set(map(str, ids))
    sessions = Session.objects.values_list("pk", "session_data").iterator()
    for key in [key for key, data in sessions if decode(data).get(SESSION_KEY) in leaving]:
        Session.objects.filter(pk=key).delete()
    Erasure.objects.filter(pk__in=ids).update(has_sessions=False)
