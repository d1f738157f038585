"""Making accounts and guests. Each function raises ValidationError to refuse."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from secrets import token_hex

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction

from accounts import throttles
from accounts.models import User
from accounts.models.user import MAX_NAME_LENGTH, NAME_TAKEN, validate_name


def register(user: User, address: str) -> None:
    """Save a validated account, whose password is already hashed."""
    with _new_user(address):
        user.save()


def create_guest(name: str, address: str) -> User:
    name = User.normalize_username(name)
    validate_name(name)
    # No account's name can contain "~".
    guest = User(username=f"~{token_hex(12)}", name=name, is_guest=True)
    guest.set_unusable_password()
    with _new_user(address):
        guest.save_taking_name()
    return guest


def restore_name(guest: User) -> None:
    """Give a returning guest their name back or, if it is now another's, a numbered one."""
    stem = guest.name
    suffixes = (str(number) for number in count(2))
    while not User.objects.name_is_free(guest.name):
        suffix = next(suffixes)
        guest.name = stem[: MAX_NAME_LENGTH - len(suffix)] + suffix
    guest.save_taking_name(update_fields=["name"])


@contextmanager
def _new_user(address: str) -> Iterator[None]:
    try:
        with transaction.atomic():
            throttles.new_users(address).spend()
            yield
    except IntegrityError:
        raise ValidationError(NAME_TAKEN, code="taken") from None
