from collections.abc import Awaitable, Callable
from typing import Any

Scope = dict[str, Any]
Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]


def header(scope: Scope, name: bytes) -> str:
    """The header's value, or "" if it is absent."""
    return next((value.decode("latin-1") for key, value in scope["headers"] if key == name), "")
