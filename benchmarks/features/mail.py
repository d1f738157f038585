"""Asking for mail by page and by socket, sending it, and following its links.

The SMTP server is on loopback and in this process, so sending includes receiving.
"""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch

from django.test import Client, override_settings

from accounts import keys
from accounts.mail import postman, subscriptions
from accounts.models import Letter, Subscription, User
from benchmarks.features.forms import HASHING, Forms
from benchmarks.features.meter import Meter
from benchmarks.features.pages import RUNS, VISITOR, client_of, get
from benchmarks.features.sockets import JOBS, Requests
from games.puzzles.mail import queue_some
from tests.support.client import PASSWORD
from tests.support.mailbox import Mailbox, link_in
from tests.support.site import Site

ORIGIN = "http://localhost"
FORMS, PAGES, SENDING = "Mail's forms", "Mail's pages", "Wording and sending a mail"
NEW_PASSWORD = {"new_password1": f"{PASSWORD}!", "new_password2": f"{PASSWORD}!"}


class Mail(Forms):
    def __init__(self, meter: Meter, mailbox: Mailbox) -> None:
        super().__init__(meter)
        self.mailbox = mailbox
        # Not those whom the other forms ban and erase.
        members = User.objects.filter(is_guest=False, name__startswith="user").order_by("-pk")
        self.members = iter(list(members[:RUNS]))

    def fill(self, name: str, client: Client, path: str, data: Any = None, **how: Any) -> None:
        with self.meter(f"{PAGES}: {name}"):
            get(client, path)
        hashes = any("password" in field for field in data or ())
        self.post(f"{HASHING if hashes else FORMS}: {name}", client, path, data, **how)

    def receive(self, name: str) -> Any:
        with self.meter(f"{SENDING}: {name}"):
            postman.send_next(ORIGIN)
        return self.mailbox.mails.pop()

    def link(self, name: str) -> str:
        return link_in(self.receive(name)).removeprefix(ORIGIN)

    def of_a_member(self) -> None:
        name = next(self.members).name
        client, form = client_of(name), {"email": f"{name}@example.org"}
        self.fill("give an address", client, "/accounts/email/", form | {"password": PASSWORD})
        self.fill("confirm an address", client, self.link("to confirm an address"))

        self.fill("subscribe", client, "/accounts/subscribe/", {"email": f"daily.{form['email']}"})
        mail = self.receive("to confirm a subscription")
        self.fill("confirm a subscription", client, link_in(mail), status=200)
        self.post(f"{FORMS}: pause the daily mail", client, "/accounts/subscription/")
        self.fill("unsubscribe", client, mail["List-Unsubscribe"].strip(" <>"), status=200)

        client = client_of(VISITOR)
        self.fill("ask to sign in", client, "/accounts/login/link/", form)
        with self.meter(f"{PAGES}: a link is on its way"):
            get(client, "/accounts/email/sent/")
        self.fill("sign in by link", client, self.link("to sign in"))
        client = client_of(VISITOR)
        self.fill("ask for a reset", client, "/accounts/password/reset/", form)
        self.fill("reset by link", client, self.link("to reset a password"), NEW_PASSWORD)
        form = {"password": NEW_PASSWORD["new_password1"]}
        self.fill("remove an address", client, "/accounts/email/remove/", form)
        self.receive("to an address that was removed")

    def of_a_guest(self, run: int) -> None:
        asyncio.run(_ask_by_socket(self.meter, f"mailed{run}"))
        client = client_of(VISITOR)
        self.fill("confirm an account", client, self.link("to confirm an account"))
        self.fill("set a first password", client, "/accounts/password/set/", NEW_PASSWORD)
        while postman.send_next(ORIGIN):
            self.mailbox.mails.clear()

    def daily(self) -> None:
        """A tenth of the members have subscribed."""
        members = User.objects.filter(is_guest=False, pupil=None, subscription=None)
        Subscription.objects.bulk_create(
            Subscription(user=user, email=f"{user.pk}@example.org", state=Subscription.State.ACTIVE)
            for user in members[: members.count() // 10]
        )
        with patch.object(subscriptions, "HOUR", 0):
            for _run in range(RUNS):
                with self.meter(f"{JOBS}: queueing some of the daily mail"):
                    queue_some()
                self.receive("the daily mail")
                Letter.objects.all().delete()
                Subscription.objects.update(mailed_on=None)


async def _ask_by_socket(meter: Meter, name: str) -> None:
    async with Site() as site:
        ask, guest = Requests(site, meter).ask_gammon, await site.gammon_player()
        email = f"{name}@example.org"
        jwk = keys.to_jwk(guest.key)
        await ask(guest, "register", "account", username=name, email=email, jwk=jwk)
        await ask(guest, "login-link", "login-sent", email=email)
        await ask(guest, "subscribe", "email-status", email=email)
        await ask(guest, "email-prefs", "email-status", daily=False)
        await ask(guest, "email-status", "email-status")
        await guest.close()


@contextmanager
def _mail_server() -> Iterator[Mailbox]:
    smtp = {"EMAIL_BACKEND": "django.core.mail.backends.smtp.EmailBackend", "EMAIL_AVAILABLE": True}
    with (
        Mailbox() as mailbox,
        override_settings(EMAIL_HOST="127.0.0.1", EMAIL_PORT=mailbox.port, **smtp),
    ):
        yield mailbox


def measure(meter: Meter) -> None:
    with _mail_server() as mailbox:
        mail = Mail(meter, mailbox)
        for run in range(RUNS):
            mail.of_a_member()
            mail.of_a_guest(run)
        mail.daily()
