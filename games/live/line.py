"""One thread's own connection to the database, which fails soon and comes back soon."""

import logging
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import Any, TypeVar

from django.db import Error, connection
from django.utils.translation import gettext as _

from games import meters
from games.rules.game import Refusal

logger = logging.getLogger(__name__)

T = TypeVar("T")

# PostgreSQL gives up first if it can, since then it is certain that nothing was stored.
STATEMENT_TIMEOUT_S = 5
SILENCE_S = 6.0
# A worker that freezes or is cut off must not keep its locks from the others.
IDLE_TRANSACTION_S = 4
# After a failure to connect. It empties the queue, where each call would wait its own time-out.
REST_S = 0.25
DEADLOCK = "40P01"


class Unavailable(Refusal):
    """The database failed. What was asked of it may or may not have been stored."""

    def __init__(self) -> None:
        super().__init__(_("The server cannot reach its database. Try again in a moment."))


def guarded(call: Callable[[], T]) -> T:
    """Turn a database error into Unavailable, and have the next call reconnect."""
    try:
        try:
            return call()
        except Error as error:
            if getattr(error.__cause__, "sqlstate", None) != DEADLOCK:
                raise
            logger.warning("Trying again after a deadlock: %s", error)
            return call()
    except Error as error:
        meters.DATABASE_FAILURES.inc()
        logger.warning("The database failed: %s", str(error).partition("\n")[0])
        connection.close()
        raise Unavailable from None


class Line:
    """`open`, `call` and `close` are for the one thread that it belongs to."""

    def __init__(self) -> None:
        self._postgresql = False
        self._pool: Any = None
        self._resting_until = 0.0
        self._asked_at: float | None = None
        self._socket: socket.socket | None = None
        self._closed = threading.Event()

    def open(self) -> None:
        self._postgresql = connection.vendor == "postgresql"
        if self._postgresql:
            # Outside the pool, which pages can exhaust, and which waits where it could refuse.
            self._pool = getattr(connection, "pool", None)
            settings = connection.settings_dict
            connection.settings_dict = settings | {"OPTIONS": settings["OPTIONS"] | {"pool": None}}
            connection.execute_wrappers.append(self._note_statement)
            threading.Thread(target=self._watch, name="line", daemon=True).start()

    def close(self) -> None:
        self._closed.set()
        self._drop_socket()
        connection.close()

    def call(self, work: Callable[[], T]) -> T:
        """Raises Unavailable."""
        if not self._postgresql:
            return guarded(work)
        if monotonic() < self._resting_until:
            raise Unavailable
        try:
            return guarded(lambda: self._connected(work))
        except Unavailable:
            self._drop_socket()
            raise

    def _connected(self, work: Callable[[], T]) -> T:
        try:
            if connection.connection is None:
                self._connect()
            self._asked_at = monotonic()
            return work()
        except Error:
            lost = connection.connection is None or connection.connection.closed
            if lost and self._socket and self._pool:
                # Its idle connections are as dead, and it would pause after trying each one.
                self._pool.drain()
            raise
        finally:
            self._asked_at = None

    def _connect(self) -> None:
        self._drop_socket()
        try:
            connection.ensure_connection()
        except Error:
            self._resting_until = monotonic() + REST_S
            raise
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT set_config('statement_timeout', %s, false),"
                " set_config('idle_in_transaction_session_timeout', %s, false)",
                [f"{STATEMENT_TIMEOUT_S}s", f"{IDLE_TRANSACTION_S}s"],
            )

    def _drop_socket(self) -> None:
        if self._socket:
            self._socket.close()
            self._socket = None

    def _note_statement(self, execute: Callable[..., Any], *arguments: Any) -> Any:
        if self._socket is None:  # here, since the first statement is part of connecting
            self._socket = socket.socket(fileno=socket.dup(connection.connection.fileno()))
        self._asked_at = monotonic()
        return execute(*arguments)

    def _watch(self) -> None:
        """A database that hangs may keep TCP alive, and then libpq would wait for ever."""
        while not self._closed.wait(SILENCE_S / 12):
            asked_at, wire = self._asked_at, self._socket
            if wire and asked_at is not None and monotonic() - asked_at > SILENCE_S:
                with suppress(OSError):
                    wire.shutdown(socket.SHUT_RDWR)
