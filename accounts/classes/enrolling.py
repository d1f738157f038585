"""Giving the children on a roster their accounts."""

import re
import unicodedata
from collections import defaultdict
from contextlib import suppress
from itertools import product

from django.db import IntegrityError, transaction

from accounts.batches import batched
from accounts.classes.credentials import Batch, Card, free_usernames
from accounts.models import Classroom, Deed, Pupil, User
from accounts.models.user import fold

CHUNK = 50  # accounts to a transaction, so that no move waits for a long list


def match(classroom: Classroom, names: list[str]) -> list[Pupil | None]:
    """For each name, the pupil that it already stands for, who may have moved to another class.

    Namesakes pair off in order, and those who are in the class come first.
    """
    present, moved = (
        list(pupils.select_related("user").order_by("pk"))
        for pupils in (classroom.pupils, classroom.former_pupils.exclude(classroom=classroom))
    )
    found: list[Pupil | None] = [None] * len(names)
    keys = [_key(name) for name in names]
    for pupils, field in product((present, moved), ("listed_as", "real_name")):
        waiting, matched = defaultdict(list), set(found)
        for pupil in pupils:
            if pupil not in matched:
                waiting[_key(getattr(pupil, field))].append(pupil)
        for index, key in enumerate(keys):
            if found[index] is None and waiting[key]:
                found[index] = waiting[key].pop(0)
    return found


def enrol(classroom: Classroom, names: list[str], batch: Batch, by: User | None) -> list[Card]:
    """Makes the accounts that the class lacks, and returns a card for every name."""
    hashes = [batch.new_hash() for pupil in match(classroom, names) if pupil is None]
    for chunk in batched(hashes, CHUNK):
        with suppress(IntegrityError):  # someone has just taken one of the usernames
            _add(classroom, names, chunk, by)
            continue
        _add(classroom, names, chunk, by)
    return [batch.card(pupil) for pupil in match(classroom, names) if pupil]


@transaction.atomic
def _add(classroom: Classroom, names: list[str], hashes: list[str], by: User | None) -> None:
    # Another request may have added these names while this one was hashing.
    Classroom.objects.select_for_update().get(pk=classroom.pk)
    pairs = zip(names, match(classroom, names), strict=True)
    missing = [name for name, pupil in pairs if pupil is None][: len(hashes)]
    if not missing:
        return
    users = User.objects.bulk_create(
        User(username=username, name=username, name_key=fold(username), password=hashed)
        for username, hashed in zip(free_usernames(len(missing)), hashes, strict=False)
    )
    Pupil.objects.bulk_create(
        Pupil(user=user, classroom=classroom, real_name=name, listed_as=name)
        for user, name in zip(users, missing, strict=True)
    )
    Deed.log(by, Deed.Action.ADD, detail=f"Pupils in class {classroom.pk}: {len(users)}")


def _key(name: str) -> str:
    """The same for "O'Neil, Ann" and "ANN O'NEIL", with either kind of apostrophe."""
    last, _comma, first = unicodedata.normalize("NFKC", name).casefold().partition(",")
    return " ".join(re.sub("[`\u2018\u2019\u02bc]", "'", f"{first} {last}").split())
