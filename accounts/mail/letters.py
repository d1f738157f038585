"""Words a queued letter. This is where an address is first looked up."""

from collections.abc import Iterator
from email.utils import formataddr, make_msgid, parseaddr
from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage
from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.utils import timezone

from accounts.mail import links, subscriptions
from accounts.models import Letter, Link, Policy, Subscription, User
from accounts.models.mail import Purpose


def accounts_at(email: str) -> QuerySet[User]:
    """Usually one at most, but an admin may give a family's accounts the same address."""
    return User.objects.filter(email__iexact=email, is_guest=False).order_by("pk")


def compose(letter: Letter, origin: str) -> list[EmailMessage]:
    """None, if there is nobody to write to. `origin` begins each link."""
    # It goes into headers, so it must be one line, and not pass for an encoded word.
    site = " ".join(Policy.current().site_name.split()).replace("=?", "= ?")
    name, sender = parseaddr(settings.DEFAULT_FROM_EMAIL)
    signed = formataddr((name or site, sender))
    messages = []
    for template, context in _contents(letter):
        text = render_to_string(f"mail/{template}.txt", context | {"site": site, "origin": origin})
        subject, _newline, body = text.strip().partition("\n")
        headers = {
            "Message-ID": make_msgid(domain=sender.rpartition("@")[2]),
            "Auto-Submitted": "auto-generated",
        }
        if path := context.get("unsubscribe"):  # RFC 8058
            headers["List-Unsubscribe"] = f"<{origin}{path}>"
            headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
        messages.append(
            EmailMessage(subject, body.strip() + "\n", signed, [letter.email], headers=headers)
        )
    return messages


def _contents(letter: Letter) -> Iterator[tuple[str, dict[str, Any]]]:
    """The template and context of each message."""
    asker, holders = letter.user, accounts_at(letter.email)
    if asker and User.objects.filter(pk=asker.pk, pupil__isnull=False).exists():
        return

    def linking(purpose: Purpose, user: User) -> dict[str, Any]:
        minutes = int(Link.LIFETIMES[purpose].total_seconds()) // 60
        path = links.issue(purpose, user, letter)
        return {"name": user.name, "path": path, "minutes": minutes, "hours": minutes // 60}

    match Purpose(letter.purpose):
        case Purpose.REGISTER if asker and not holders.exists():
            yield "register", linking(Purpose.REGISTER, asker) | {"name": letter.details["name"]}
        case Purpose.REGISTER | Purpose.SIGN_IN:
            for user in holders.filter(pupil=None):
                yield "sign_in", linking(Purpose.SIGN_IN, user) | {"registering": bool(asker)}
        case Purpose.RESET:
            for user in holders.filter(pupil=None):
                yield "reset", linking(Purpose.RESET, user)
        case Purpose.ADDRESS if asker and not holders.exclude(pk=asker.pk).exists():
            yield "address", linking(Purpose.ADDRESS, asker)
        case Purpose.ADDRESS if holders.filter(pupil=None).exists():
            yield "address_taken", {}
        case Purpose.ADDRESS_LEFT if asker:
            yield "address_left", {"name": asker.name}
        case Purpose.SUBSCRIBE if asker:
            for wish in Subscription.objects.filter(user=asker, email=letter.email):
                way_out = {"unsubscribe": subscriptions.unsubscribe_path(wish)}
                yield "subscribe", linking(Purpose.SUBSCRIBE, asker) | way_out
        case Purpose.DAILY if letter.asked_at.date() == timezone.now().date():
            for wish in subscriptions.wanting_mail().filter(user=asker, email=letter.email):
                way_out = {"unsubscribe": subscriptions.unsubscribe_path(wish)}
                yield "daily", letter.details | way_out | {"day": letter.asked_at.date()}
