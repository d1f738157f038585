"""Work that reads too much for the writer thread. Each write in it is short."""

from collections.abc import Callable
from typing import TypeVar

from channels.db import database_sync_to_async

from accounts.mail import postman
from games.live import erasing, idle_guests
from games.live.database import guarded

T = TypeVar("T")


async def aside(chore: Callable[[], T]) -> T:
    """Raises Unavailable."""
    return await database_sync_to_async(guarded, thread_sensitive=False)(chore)


async def tidy() -> None:
    for chore in (postman.tidy, erasing.finish_erasures, idle_guests.clear_some):
        await aside(chore)
