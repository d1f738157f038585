import asyncio
from collections.abc import Callable
from time import monotonic


async def eventually(
    done: Callable[[], object], what: str = "it is so", patience_s: float = 40
) -> None:
    give_up_at = monotonic() + patience_s
    while not done():
        assert monotonic() < give_up_at, f"Gave up waiting until {what}."
        await asyncio.sleep(0.05)
