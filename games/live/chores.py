"""Tidying that reads too much for the writer thread. Each write in it is short."""

from channels.db import database_sync_to_async

from accounts.mail import postman
from games.live import erasing, idle_guests
from games.live.database import guarded

INTERVAL_S = 30.0


async def do_all() -> None:
    for chore in (postman.tidy, erasing.finish_erasures, idle_guests.clear_some):
        await database_sync_to_async(guarded, thread_sensitive=False)(chore)
