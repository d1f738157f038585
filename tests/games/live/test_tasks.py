import asyncio
from contextlib import suppress

from games.live.tasks import Tasks


async def test_work_that_swallows_a_cancellation_is_cancelled_again():
    ended = []

    async def stubborn():
        with suppress(asyncio.CancelledError):
            await asyncio.sleep(60)
        try:
            await asyncio.sleep(60)
        finally:
            ended.append(True)

    tasks = Tasks()
    tasks.spawn(stubborn())
    await asyncio.sleep(0)
    async with asyncio.timeout(10):
        await tasks.cancel_all()
    assert ended
