"""People's signing keys. The private halves that the site holds are encrypted in the database."""

from base64 import b64decode, b64encode

from django.db import IntegrityError, transaction
from django.utils.http import urlsafe_base64_encode
from nacl.secret import SecretBox
from nacl.signing import SigningKey

from accounts import identity, joining, sign_ins
from accounts.identity import Identity
from accounts.models import Key, User
from accounts.secrets import derive
from accounts.signals import signed_out


def encrypt(key: SigningKey) -> str:
    """For `Key.private`."""
    return b64encode(_box().encrypt(bytes(key))).decode()


def _box() -> SecretBox:
    return SecretBox(derive("players' keys"))


def to_jwk(key: SigningKey) -> dict[str, str]:
    """As RFC 8037 has it."""
    public, private = (urlsafe_base64_encode(bytes(half)) for half in (key.verify_key, key))
    return {"kty": "OKP", "crv": "Ed25519", "x": public, "d": private}


def for_browser(user: User) -> SigningKey:
    """The person's key, made on first use. Give it to nobody else."""
    new = SigningKey.generate()
    fields = {"pub": bytes(new.verify_key).hex(), "private": encrypt(new)}
    if Key.objects.filter(user=user, private="").exists():
        replace(user)  # only another client holds it, so it is of no use to a browser
    stored, _created = Key.objects.get_or_create(user=user, defaults=fields)
    return SigningKey(_box().decrypt(b64decode(stored.private)))


def replace(user: User) -> None:
    """Make the person's key void, and close its sockets. Their browser then gets a new one."""
    Key.objects.filter(user=user).delete()
    signed_out.send(User, user=user, sign_in=sign_ins.BY_KEY)


def revoke_all(user: User) -> None:
    """For a password reset: whoever had the old one may have made tokens, and has had the key."""
    user.tokens.all().delete()
    replace(user)


def by_key(pub: str, name: str, address: str, session_key: str | None) -> Identity:
    """The owner of a key that has proved itself: if it is unknown, a new guest of that name.

    Raises ValidationError.
    """
    keys = Key.objects.select_related("user").filter(pub=pub)
    if (key := keys.first()) is None:
        try:
            with transaction.atomic():
                guest = joining.create_guest(name, address, display_only=True)
                key = Key.objects.create(user=guest, pub=pub)
        except IntegrityError:  # another worker has just met it
            key = keys.get()
    return Identity(key.user, _sign_in(key, session_key))


def _sign_in(key: Key, session_key: str | None) -> str:
    """A page's socket is closed when its browser signs out."""
    browser = identity.if_signed_in(session_key)
    return browser.sign_in if browser and browser.user == key.user else sign_ins.BY_KEY


def as_passer_by(name: str, address: str) -> Identity:
    """A guest with no key, and so no way back. Raises ValidationError."""
    return Identity(joining.create_guest(name, address, display_only=True), sign_ins.BY_KEY)
