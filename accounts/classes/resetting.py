"""Replacing pupils' passwords."""

from django.db import transaction

from accounts import sign_ins
from accounts.classes.credentials import Batch, Card
from accounts.models import Deed, Pupil, User
from accounts.signals import signed_out


def reset_passwords(pupils: list[Pupil], batch: Batch, by: User) -> list[Card]:
    """Whoever knew the old passwords loses all that they got with them."""
    hashes = {pupil: batch.new_hash() for pupil in pupils if not batch.issued(pupil.user)}
    for pupil, hashed in hashes.items():
        with transaction.atomic():
            user = User.objects.select_for_update().filter(pk=pupil.pk).first()
            if user is None:
                continue
            pupil.user = user
            if not batch.issued(user):  # as it is after the other half of a double click
                _replace(user, hashed, by)
    return [batch.card(pupil) for pupil in pupils]


def _replace(user: User, hashed: str, by: User) -> None:
    # Sessions end with the hash. An address could be used to set the password again.
    user.password, user.email = hashed, ""
    user.save(update_fields=["password", "email"])
    user.tokens.all().delete()
    signed_out.send(User, user=user, sign_in=sign_ins.ANY)
    Deed.log(by, Deed.Action.CHANGE, person=user, detail="New password")
