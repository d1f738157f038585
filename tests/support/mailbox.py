"""A real SMTP server on loopback, which keeps what it is given."""

import asyncio
import re
from email import message_from_bytes, policy
from typing import Any, Self

from aiosmtpd.controller import Controller

from tests.support.server import free_port


class Mailbox:
    def __init__(self, **options: Any) -> None:
        self.port = free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.mails: list[Any] = []  # each with its envelope's `recipients`
        self.refusals: list[str] = []  # the answers to the next recipients
        self._options = options
        self._controller: Controller | None = None

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()

    def start(self) -> None:
        self._controller = Controller(
            self,
            "127.0.0.1",
            self.port,
            server_hostname="mail.test",
            ready_timeout=30,
            **self._options,
        )
        self._controller.start()

    def stop(self) -> None:
        if self._controller:
            self._controller.stop()
            self._controller = None

    async def handle_RCPT(  # noqa: N802
        self, server: Any, session: Any, envelope: Any, address: str, options: Any
    ) -> str:
        if self.refusals:
            return f"{self.refusals.pop(0)} <{address}>"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server: Any, session: Any, envelope: Any) -> str:  # noqa: N802
        mail: Any = message_from_bytes(envelope.content, policy=policy.default)
        mail.recipients, mail.raw = envelope.rcpt_tos, envelope.content
        self.mails.append(mail)
        return "250 OK"

    async def next_to(self, email: str) -> Any:
        """Waits for a mail to that address, and takes it out."""
        async with asyncio.timeout(30):
            while not (found := [mail for mail in self.mails if mail.recipients == [email]]):  # noqa: ASYNC110
                await asyncio.sleep(0.02)
        self.mails.remove(found[0])
        return found[0]


def link_in(mail: Any) -> str:
    """The first one."""
    return str(re.findall(r"https?://\S+", mail.get_content())[0])
