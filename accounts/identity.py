"""Who a socket's credentials say it is. Each function raises ValidationError to refuse."""

from collections.abc import Collection
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import joining, sign_ins, sql, throttles
from accounts.models import Policy, Token, User
from accounts.models.user import NAME_TAKEN, validate_name
from accounts.secrets import digest

_USE_TOKENS = "UPDATE accounts_token SET last_used_at = %s WHERE id IN ({}) RETURNING id"
_TOKENS_OWNER = """
    SELECT u.*, t.id AS token_id FROM accounts_token t JOIN accounts_user u ON u.id = t.user_id
    WHERE t.digest = %s
"""


@dataclass(frozen=True)
class Identity:
    user: User
    sign_in: str
    token_id: int | None = None
    new_secret: str | None = None  # a new guest's way back

    @property
    def takes_name(self) -> bool:
        """Whether it is a guest whose name is not safely theirs until they are online."""
        return bool(self.new_secret) or _has_lost_name(self.user)


class Roll:
    """People who are logging in together. Make it in the transaction that puts them online.

    From then on a ban reaches their sockets; `confirm` refuses one that came a moment earlier.
    """

    def __init__(self, people: Collection[Identity]) -> None:
        self._users = _locked({who.user.pk for who in people})
        ids = {who.token_id for who in people if who.token_id}
        used = sql.rows(_USE_TOKENS.format(sql.marks(ids)), [sql.now(), *ids]) if ids else []
        self._token_ids = {pk for (pk,) in used}

    def confirm(self, who: Identity) -> None:
        user = self._users.get(who.user.pk)
        if user is None or user.password != who.user.password:
            raise ValidationError(_("This account has changed. Log in again."))
        if not user.is_active:
            raise ValidationError(user.ban_notice)
        if who.token_id and who.token_id not in self._token_ids:
            raise ValidationError(_("That token is not valid."))
        if _has_lost_name(user):
            if who.new_secret:
                raise ValidationError(NAME_TAKEN, code="taken")
            joining.restore_name(user)
            self._users = _locked(self._users)  # it may have been taken from one of the others


def _locked(user_ids: Collection[int]) -> dict[int, User]:
    return {user.pk: user for user in sql.among(User, "id", user_ids, lock=True)}


def _has_lost_name(user: User) -> bool:
    return user.name_key is None and not user.display_only


def by_password(username: str, password: str, address: str, code: str = "") -> Identity:
    """That account, which is registered if the name is unknown. Slow: it hashes."""
    policy = Policy.current()
    may_register = policy.takes_sign_ups and bool(code or not policy.needs_code)
    if may_register and not User.objects.named(username).filter(is_guest=False).exists():
        try:
            return Identity(_register(username, password, address, code), sign_ins.BY_PASSWORD)
        except ValidationError as error:
            if getattr(error, "code", None) != "taken":
                raise
            # Another socket has just registered the name, perhaps with this very password.
    request = HttpRequest()
    request.META["REMOTE_ADDR"] = address
    user = auth.authenticate(request, username=username, password=password)
    if user:
        return Identity(user, sign_ins.BY_PASSWORD)
    if may_register:
        raise ValidationError(_("That name is taken, and the password is not its password."))
    # One answer whether or not the name is a member's.
    why_not = joining.CODE_NEEDED if policy.needs_code else joining.REGISTRATION_CLOSED
    raise ValidationError([_("That username and password do not match."), why_not])


def by_token(secret: str, address: str) -> Identity:
    user: Any = next(iter(User.objects.raw(_TOKENS_OWNER, [digest(secret)])), None)
    if user is None:
        throttles.failed_logins(address).spend()
        raise ValidationError(_("That token is not valid."))
    return Identity(user, sign_ins.by_token(Token(pk=user.token_id)), user.token_id)


def by_session(session_key: str | None) -> Identity:
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)
    user = auth.get_user(request)
    if session_key is None or not isinstance(user, User):
        raise ValidationError(_("You are not signed in. Give a username or a token."))
    return Identity(user, sign_ins.by_session(session_key))


def if_signed_in(session_key: str | None) -> Identity | None:
    try:
        return by_session(session_key)
    except ValidationError:
        return None


@transaction.atomic
def as_new_guest(name: str, address: str) -> Identity:
    guest = joining.create_guest(name, address)
    token, secret = Token.issue(guest, "guest")
    return Identity(guest, sign_ins.by_token(token), token.pk, secret)


def _register(username: str, password: str, address: str, code: str) -> User:
    joining.check_registration(address, code)  # before any hashing
    user = User(username=User.normalize_username(username))
    validate_name(user.username)
    validate_password(password, user)
    user.set_password(password)
    joining.register(user, address, code)
    return user
