import asyncio

from games.sockets.asgi import Message


class Unread(list[Message]):
    """What one socket has received and its consumer has yet to take.

    It stands in for uvicorn's asyncio.Queue, which with its bounds and its many readers makes a
    dozen calls for each message.
    """

    __slots__ = ("arrival",)

    def __init__(self) -> None:
        self.arrival: asyncio.Future[None] | None = None  # while the consumer waits

    def put_nowait(self, message: Message) -> None:
        self.append(message)
        if self.arrival and not self.arrival.done():
            self.arrival.set_result(None)
