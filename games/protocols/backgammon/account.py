"""The messages about a key's account, and its mail. Refusals are raised."""

from contextlib import suppress
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.http import urlsafe_base64_decode
from django.utils.translation import gettext as _
from nacl.signing import SigningKey

from accounts import access, keys
from accounts.mail import actions, outbox, subscriptions
from accounts.models import Policy, Subscription, User
from accounts.models.mail import Purpose
from games.live import chores, erasing
from games.live.worker import Worker
from games.protocols.backgammon import replies, requests
from games.protocols.backgammon.session import Session
from games.rules.game import Refusal

CONFIRMATION = "delete my account"

Asking = (
    requests.Register
    | requests.LoginLink
    | requests.Account
    | requests.DeleteAccount
    | requests.Subscribe
    | requests.EmailPrefs
    | requests.EmailStatus
)


async def ask(worker: Worker, session: Session, request: Asking) -> replies.Reply:
    pub, address = session.pub, session.address
    match request:
        case requests.Account():
            return await worker.read(_account, pub)
        case requests.EmailStatus():
            return await worker.read(_email_status, pub)
        case requests.Register():
            return await worker.writer.run(_register, pub, request, address)
        case requests.LoginLink(email):
            return await worker.writer.run(_login_link, pub, email, address)
        case requests.Subscribe(email):
            return await worker.writer.run(_subscribe, pub, email, address)
        case requests.EmailPrefs():
            return await worker.writer.run(_email_prefs, pub, request)
        case requests.DeleteAccount(confirm):
            return await _delete(worker, session, confirm)


def _find(pub: str | None) -> User | None:
    return User.objects.filter(key__pub=pub).first() if pub else None


def _owner(pub: str | None) -> User:
    user = _find(pub)
    if user is None:
        raise Refusal(_("Say hello with a verified key first."))
    if not user.is_active:
        raise Refusal(user.ban_notice)
    return user


def _ordinary_owner(pub: str | None) -> User:
    """A key is too little to go on for an account that others depend on."""
    user = _owner(pub)
    role = access.role_of(user)
    if role.staff or role.classes:
        raise Refusal(_("Staff and pupil accounts cannot do that here."))
    return user


def _account(pub: str | None, just_sent: bool = False) -> replies.Account:
    """A registration that awaits its link does not show, since there may be no such link."""
    user = _find(pub)
    if user and not user.is_guest:
        return replies.Account(True, user.name, outbox.redact(user.email), False)
    may = user is not None and outbox.is_available() and Policy.current().takes_sign_ups
    return replies.Account(False, None, None, may, just_sent)


def _register(pub: str | None, request: requests.Register, address: str) -> replies.Account:
    outbox.check()
    guest = _ordinary_owner(pub)
    key = _private_half(request.jwk, pub)
    actions.ask_to_register(guest, request.username, request.email, key, request.code, address)
    return _account(pub, just_sent=True)


def _private_half(jwk: Any, pub: str | None) -> SigningKey:
    with suppress(KeyError, TypeError, ValueError, AttributeError):
        key = SigningKey(urlsafe_base64_decode(jwk["d"]))
        if bytes(key.verify_key).hex() == pub and keys.to_jwk(key).items() <= jwk.items():
            return key
    raise Refusal(_("That jwk is not the private half of your key."))


def _login_link(pub: str | None, email: Any, address: str) -> replies.LoginSent:
    outbox.check()
    # The protocol has one answer, even for a bad address or a spent quota.
    with suppress(ValidationError):
        cleaned = outbox.clean_address(email if isinstance(email, str) else "")
        outbox.ask(Purpose.SIGN_IN, cleaned, address, _find(pub))
    return replies.LoginSent()


async def _delete(worker: Worker, session: Session, confirm: Any) -> replies.AccountDeleted:
    user = await worker.read(_ordinary_owner, session.pub)
    if confirm != CONFIRMATION:
        raise Refusal(_("To delete the account, confirm with “%s”.") % CONFIRMATION)
    await session.end()  # or this socket would be closed with the user's others, unanswered
    await chores.aside(lambda: erasing.erase_own(user))
    note = _("Your account is deleted. Signed match records keep only your public key.")
    return replies.AccountDeleted(note)


def _email_status(pub: str | None, just_sent: bool = False) -> replies.EmailStatus:
    wish = Subscription.objects.filter(user__key__pub=pub).first() if pub else None
    return replies.EmailStatus(
        available=outbox.is_available(),
        provider="smtp" if outbox.is_available() else None,
        hour=subscriptions.HOUR,
        subscribed=bool(wish and wish.is_active),
        state=wish.state if wish else None,
        daily=bool(wish and wish.daily),
        email=outbox.redact(wish.email) if wish else None,
        just_sent=just_sent,
    )


def _subscribe(pub: str | None, email: str, address: str) -> replies.EmailStatus:
    outbox.check()
    return _email_status(pub, just_sent=subscriptions.subscribe(_owner(pub), email, address))


def _email_prefs(pub: str | None, prefs: requests.EmailPrefs) -> replies.EmailStatus:
    user = _owner(pub)
    if prefs.forget:
        subscriptions.forget(user)
    elif prefs.daily is not None:
        subscriptions.set_daily(user, prefs.daily)
    else:
        raise Refusal(_("Give daily, or forget."))
    return _email_status(pub)
