"""Pupils' usernames and passwords."""

from dataclasses import dataclass, field
from secrets import choice, token_hex

from django.contrib.auth.hashers import identify_hasher, make_password
from django.utils.crypto import salted_hmac

from accounts.classes.words import ADJECTIVES, ANIMALS, NUMBERS, THINGS
from accounts.models import Pupil, User
from accounts.models.user import fold
from accounts.secrets import new_secret


@dataclass(frozen=True)
class Card:
    name: str
    username: str
    password: str  # empty if the pupil keeps one from before


def free_usernames(count: int) -> list[str]:
    """Like BraveOtter42. They get longer only when the short ones are running out."""
    free: dict[str, str] = {}
    attempts = 0
    while len(free) < count:
        drawn = [_username(numbers=1 + attempts // 10) for _ in range(count - len(free))]
        names = {fold(name): name for name in drawn}
        taken = set(User.objects.filter(name_key__in=names).values_list("name_key", flat=True))
        free |= {key: name for key, name in names.items() if key not in taken}
        attempts += 1
    return list(free.values())


def _username(numbers: int) -> str:
    return choice(ADJECTIVES) + choice(ANIMALS) + "_".join(choice(NUMBERS) for _ in range(numbers))


def _salt_of(user: User) -> str:
    hashed = user.password and user.has_usable_password()
    return str(identify_hasher(user.password).decode(user.password)["salt"]) if hashed else ""


@dataclass(frozen=True)
class Batch:
    """Passwords that are issued together, and can be worked out again by whoever has the secret.

    The secret is in the teacher's form and is never stored. So a reload or a double click shows
    the same cards, though the site keeps only hashes.
    """

    secret: str = field(default_factory=new_secret, repr=False)

    def new_hash(self) -> str:
        """Of a new password. Call it for one at a time, to leave a hashing thread for logins."""
        salt = self._mark + token_hex(11)
        return make_password(self._password(salt), salt)

    def card(self, pupil: Pupil) -> Card:
        salt = _salt_of(pupil.user)
        password = self._password(salt) if salt.startswith(self._mark) else ""
        return Card(pupil.real_name, pupil.user.username, password)

    @property
    def _mark(self) -> str:
        """How this batch's salts begin."""
        return self._derive("mark").hex()[:12]

    def _password(self, salt: str) -> str:
        """Like frog-lamp-star-47."""
        number, parts = int.from_bytes(self._derive(salt)), []
        for options in (THINGS, THINGS, THINGS, NUMBERS):
            number, index = divmod(number, len(options))
            parts.append(options[index])
        return "-".join(parts)

    def _derive(self, purpose: str) -> bytes:
        return salted_hmac("pupils' cards", f"{purpose} {self.secret}", algorithm="sha256").digest()
