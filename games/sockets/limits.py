"""The transport rules, which hold on every socket. docs/sockets.md lists them."""

from time import monotonic
from typing import NamedTuple

MAX_MESSAGE_BYTES = 64 * 1024
MAX_FRAGMENTS = 1024  # of one message, since empty ones count for no bytes
MAX_OUTBOX_SIZE = 2 * 1024 * 1024
MISSED_PINGS = 2
MAX_FAILED_LOGINS = 5
CLOSE_TIMEOUT_S = 2.0  # for the last frames to be sent, and again for the peer to answer them
REQUEST_TIMEOUT_S = 60.0  # of silence, from a client that has not finished its request


class Rate(NamedTuple):
    burst: int
    per_second: float


MESSAGES = Rate(burst=120, per_second=40)
MAX_UNREAD = 2 * MESSAGES.burst  # a flood of slow requests would never empty the bucket
CONNECTS = Rate(burst=300, per_second=10)


class Close(NamedTuple):
    code: int
    reason: str


GONE = Close(1006, "")  # never sent: the peer has closed the socket
RESTARTING = Close(1001, "server restarting")
NOT_UTF8 = Close(1007, "invalid UTF-8")
TOO_MANY_MESSAGES = Close(1008, "too many messages")
TOO_MANY_LOGINS = Close(1008, "too many failed logins")
NO_LOGIN = Close(1008, "no login")
TOO_SLOW = Close(1008, "too slow")
TOO_MANY_FRAGMENTS = Close(1009, "too many fragments")
SERVER_ERROR = Close(1011, "server error")
RATE_LIMITED = Close(1013, "rate limited")
TRY_AGAIN = Close(1013, "try again later")
KICKED = Close(4001, "kicked")
SIGNED_OUT = Close(4002, "signed out")
SUPERSEDED = Close(4003, "superseded")


class Bucket:
    """A token bucket, kept as the time at which it will be full again."""

    __slots__ = ("_full_at", "_interval_s", "_tolerance_s")

    def __init__(self, rate: Rate) -> None:
        self._interval_s = 1 / rate.per_second
        # The half keeps the last token of a burst clear of rounding errors.
        self._tolerance_s = (rate.burst - 0.5) * self._interval_s
        self._full_at = 0.0

    def take(self) -> bool:
        now = monotonic()
        if self._full_at - now > self._tolerance_s:
            return False
        self._full_at = max(self._full_at, now) + self._interval_s
        return True

    @property
    def full(self) -> bool:
        return self._full_at <= monotonic()
