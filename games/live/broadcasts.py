"""Telling every worker of a change in the database, and waiting to be told."""

import asyncio
from contextlib import suppress
from functools import partial

from django.db import transaction

from games.sockets.asgi import Message
from games.sockets.layer import site_layer


def publish_on_commit(group: str, message: Message) -> None:
    """From any thread. Outside a transaction it goes at once."""
    transaction.on_commit(partial(site_layer().publish_from_thread, group, message))


async def wait_or_poll(told: asyncio.Event, poll_s: float) -> None:
    """Until the event is set, or else that long, since a broadcast may be lost."""
    with suppress(TimeoutError):
        async with asyncio.timeout(poll_s):
            await told.wait()
