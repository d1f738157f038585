"""Making accounts and guests. Each function raises ValidationError to refuse."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from secrets import token_hex

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext_lazy as _

from accounts import address_bans, throttles
from accounts.models import Policy, User
from accounts.models.user import MAX_NAME_LENGTH, NAME_TAKEN, fold, validate_name

REGISTRATION_CLOSED = _("This site is not taking new accounts. Ask whoever runs it for one.")
CODE_NEEDED = _("You need an invite code to sign up here.")
NO_GUESTS = _("This site does not admit guests. Sign in with an account.")


def check_registration(address: str, code: str | None = "") -> None:
    """Refuse a new account that the policy does not allow. A code of None was checked earlier.

    Call outside a transaction, since undoing one would forget a wrong guess.
    """
    policy = Policy.current()
    if not policy.takes_sign_ups:
        raise ValidationError(REGISTRATION_CLOSED, code="closed")
    address_bans.check(address)
    throttles.new_users(address).check()
    if policy.needs_code and code is not None:
        _check_code(code.strip(), policy.invite_code.strip(), address)


def _check_code(given: str, right: str, address: str) -> None:
    if not given:
        raise ValidationError(CODE_NEEDED, code="invite_code")
    guesses = throttles.failed_logins(address)
    guesses.check()
    if not constant_time_compare(fold(given), fold(right)):
        guesses.spend()
        raise ValidationError(_("That is not the invite code."), code="invite_code")


def check_guests() -> None:
    if not Policy.current().admits_guests:
        raise ValidationError(NO_GUESTS, code="no_guests")


def register(user: User, address: str, code: str | None = "") -> None:
    """Save a validated account, whose password is already hashed."""
    check_registration(address, code)
    with _new_user(address):
        user.save()


def register_admin(user: User, address: str) -> None:
    """The same for the site's first admin, whom no policy keeps out."""
    user.is_staff = user.is_superuser = True
    with _new_user(address):
        user.save()


def convert_guest(guest: User, account: User, address: str, code: str | None = "") -> User:
    """Make a guest an account, which so keeps their games and their key.

    It takes the username, hashed password and e-mail address of `account`, which is not saved.
    """
    check_registration(address, code)
    validate_name(account.username)
    with _new_user(address):
        user = User.objects.select_for_update().filter(pk=guest.pk, is_guest=True).first()
        if user is None:
            raise ValidationError(_("This guest has already signed up, or has gone."))
        if not user.is_active:
            raise ValidationError(user.ban_notice, code="banned")
        user.username = user.name = account.username
        user.password, user.email = account.password, account.email
        user.is_guest = user.display_only = False
        user.save_taking_name()
    return user


def create_guest(name: str, address: str, *, display_only: bool = False) -> User:
    """A name for display only is any text that fits, and need not be free."""
    check_guests()
    address_bans.check(address)
    # No account's name can contain "~".
    guest = User(username=f"~{token_hex(12)}", name=name, is_guest=True, display_only=display_only)
    guest.set_unusable_password()
    if not display_only:
        guest.name = User.normalize_username(name)
        validate_name(guest.name)
    with _new_user(address):
        if display_only:
            guest.save()
        else:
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
