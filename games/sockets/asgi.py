from collections.abc import Awaitable, Callable
from typing import Any

PING_MS = "chesssite.ping_ms"  # in a socket's scope, once our servers have measured it
WRITE = "chesssite.write"  # there too: their `Write`, which costs far less than ASGI's `send`

Scope = dict[str, Any]
Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Write = Callable[[str], bool]  # sends a text frame, or returns False if it would have to wait


def header(scope: Scope, name: bytes) -> str:
    """The header's value, or "" if it is absent. Repeats are joined, as Django joins them."""
    values = (value.decode("latin-1") for key, value in scope["headers"] if key == name)
    return ("; " if name == b"cookie" else ",").join(values)
