"""What mail does to accounts. Each function raises ValidationError to refuse."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _
from nacl.signing import SigningKey

from accounts import joining, keys
from accounts.mail import links, outbox
from accounts.mail.letters import accounts_at
from accounts.models import Key, Letter, Link, User
from accounts.models.mail import Purpose
from accounts.models.user import NAME_TAKEN, validate_name


def ask_to_register(
    guest: User, name: str, email: str, key: SigningKey, code: str, address: str
) -> None:
    """Nothing changes, and no name is held, until it confirms."""
    outbox.check(guest)
    if not guest.is_guest:
        raise ValidationError(_("This key already has an account."))
    joining.check_registration(address, code)
    name = User.normalize_username(name)
    validate_name(name)
    if not User.objects.name_is_free(name, for_user=guest):
        raise ValidationError(NAME_TAKEN, code="taken")
    email = outbox.clean_address(email)
    details = {"name": name, "pub": bytes(key.verify_key).hex(), "private": keys.encrypt(key)}
    outbox.ask(Purpose.REGISTER, email, address, guest, details)


@transaction.atomic
def register(link: Link, name: str, address: str) -> User:
    guest = links.spend(link)
    _check_unused(link)
    # The guest's own unusable password, so that a browser they are signed in to stays so.
    account = User(username=name, email=link.email, password=guest.password)
    user = joining.convert_guest(guest, account, address, code=None)
    Key.objects.filter(user=user, pub=link.details["pub"]).update(private=link.details["private"])
    return user


@transaction.atomic
def sign_in(link: Link) -> User:
    return links.spend(link)


def reset_password(link: Link, password: str) -> User:
    user = link.user
    user.set_password(password)  # slow, so not in the transaction
    with transaction.atomic():
        links.spend(link)
        user.save(update_fields=["password"])
        keys.revoke_all(user)
    return user


@transaction.atomic
def confirm_address(link: Link) -> None:
    user = links.spend(link)
    _check_unused(link)
    _set_address(user, link.email)


@transaction.atomic
def remove_address(user: User) -> None:
    if not user.has_usable_password():
        raise ValidationError(_("Set a password first, or you could not sign in again."))
    user.links.filter(purpose=Purpose.ADDRESS).delete()
    user.letters.filter(purpose=Purpose.ADDRESS).delete()
    _set_address(user, "")


def _set_address(user: User, email: str) -> None:
    if user.email and user.email.lower() != email and outbox.is_available():
        Letter.objects.create(purpose=Purpose.ADDRESS_LEFT, email=user.email, user=user)
    user.email = email
    user.save(update_fields=["email"])


def _check_unused(link: Link) -> None:
    """It may say so, since only someone who reads that address's mail has the link."""
    if accounts_at(link.email).exclude(pk=link.user_id).exists():
        raise ValidationError(_("Another account has taken this address since the link was sent."))
