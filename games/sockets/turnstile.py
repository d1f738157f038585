import asyncio
from collections import deque
from collections.abc import Callable

PER_TURN = 6


class Turnstile:
    """Lets a crowd through a few at each turn of the event loop, with the games' moves in between.

    Opening or closing a socket takes a fraction of a millisecond, and thousands do it together.
    """

    def __init__(self) -> None:
        self._waiting: deque[Callable[[], object]] = deque()

    def later(self, call: Callable[[], object]) -> None:
        if not self._waiting:
            asyncio.get_running_loop().call_soon(self._turn)
        self._waiting.append(call)

    async def wait(self) -> None:
        passed = asyncio.Event()
        self.later(passed.set)
        await passed.wait()

    def _turn(self) -> None:
        loop = asyncio.get_running_loop()
        for _call in range(min(PER_TURN, len(self._waiting))):
            loop.call_soon(self._waiting.popleft())
        if self._waiting:
            loop.call_soon(self._turn)
