"""Replacing pupils' passwords."""

from collections.abc import Container

from django.db import transaction

from accounts import keys, sign_ins
from accounts.classes.credentials import Batch, Card
from accounts.models import Deed, Pupil, User
from accounts.secrets import digest
from accounts.signals import signed_out


def stamp(user: User) -> str:
    """Stands for their present password."""
    return digest(f"{user.pk} {user.password}")[:12]


def reset_passwords(
    pupils: list[Pupil], stamps: Container[str], batch: Batch, by: User
) -> list[Card]:
    """Replaces the passwords with these stamps, so that an old form sent again undoes nothing.

    Whoever knew the old passwords loses all that they got with them.
    """
    hashes = {pupil: batch.new_hash() for pupil in pupils if stamp(pupil.user) in stamps}
    for pupil, hashed in hashes.items():
        with transaction.atomic():
            if user := User.objects.select_for_update().filter(pk=pupil.pk).first():
                pupil.user = user
                if stamp(user) in stamps:  # the other half of a double click may have come first
                    _replace(user, hashed, by)
    return [batch.card(pupil) for pupil in pupils]


def _replace(user: User, hashed: str, by: User) -> None:
    # Sessions end with the hash. An address could be used to set the password again.
    user.password, user.email = hashed, ""
    user.save(update_fields=["password", "email"])
    keys.revoke_all(user)
    signed_out.send(User, user=user, sign_in=sign_ins.ANY)
    Deed.log(by, Deed.Action.CHANGE, person=user, detail="New password")
