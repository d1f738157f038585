"""Getting the database ready, and refusing to start where that would do harm."""

import time
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from typing import Any

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils.crypto import salted_hmac
from filelock import FileLock, Timeout

from chesssite.datadir import OWNER_ONLY
from chesssite.models import Installation
from games.live.pulse import SUSPECTED_OUTAGE_AFTER_S
from games.models import Heartbeat

# A killed server's lock takes the database a moment to notice.
CLAIM_TIMEOUT_S = 2
MIGRATION_TIMEOUT_S = 600


def migrate() -> None:
    """Bring the database up to date. Processes that start together take turns."""
    try:
        with connection.wrap_database_errors, in_turn():
            executor = MigrationExecutor(connection)
            if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                call_command("migrate", interactive=False, verbosity=0)
    except DatabaseError as error:
        raise CommandError(f"The database cannot be opened: {error}") from None


def in_turn() -> AbstractContextManager[None]:
    """For getting the database ready, which one process does while any others wait."""
    return _lock("migrate", MIGRATION_TIMEOUT_S, "Another process is migrating the database.")


def check_secret_key() -> None:
    fingerprint = salted_hmac("chesssite.installation", "", algorithm="sha256").hexdigest()
    stored, _new = Installation.objects.get_or_create(
        pk=1, defaults={"key_fingerprint": fingerprint}
    )
    if stored.key_fingerprint != fingerprint:
        raise CommandError(
            "This database was created with another secret key. Set CHESSSITE_SECRET_KEY to that "
            f"key, or put its secret_key file back in {settings.DATA_DIR}."
        )


@contextmanager
def claim() -> Iterator[None]:
    """Held while a server runs. Without Redis, two servers would not hear each other."""
    refusal = (
        "Another server is already running on this database. "
        "To run several, give them all the same REDIS_URL."
    )
    with ExitStack() as held:
        held.enter_context(_lock("server", CLAIM_TIMEOUT_S, refusal))
        if settings.REDIS_URL:
            held.close()
        elif a_worker_beats():
            raise CommandError(refusal)
        yield


def a_worker_beats() -> bool:
    """Servers that share Redis hold no lock, and a killed one leaves its heartbeat behind."""
    beats = Heartbeat.objects.values_list("pk", "at_ms")
    before = set(beats.all())
    give_up_at = time.monotonic() + SUSPECTED_OUTAGE_AFTER_S
    while before and time.monotonic() < give_up_at:
        time.sleep(0.1)
        if set(beats.all()) != before:
            return True
    return False


def check_connection() -> None:
    """Raises the database's own error, where the pool would only say that it timed out."""
    if connection.vendor == "postgresql":
        with connection.wrap_database_errors:
            _own_connection().close()


def lift_time_limits() -> None:
    """For the rest of a transaction that may take minutes."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SET LOCAL statement_timeout = 0")
            cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")


def _own_connection() -> Any:
    import psycopg

    return psycopg.connect(**connection.get_connection_params(), autocommit=True)


@contextmanager
def alone(refusal: str) -> Iterator[None]:
    """Keeps any server from starting. Refuses if one without Redis is running."""
    with _lock("migrate", CLAIM_TIMEOUT_S, refusal), _lock("server", CLAIM_TIMEOUT_S, refusal):
        yield


@contextmanager
def _lock(name: str, timeout_s: int, refusal: str) -> Iterator[None]:
    """A lock on the database that goes with the process, so that a crash leaves none behind."""
    if connection.vendor == "sqlite":
        lock = FileLock(f"{connection.settings_dict['NAME']}.{name}.lock", mode=OWNER_ONLY)
        try:
            held = lock.acquire(timeout=timeout_s)
        except Timeout:
            raise CommandError(refusal) from None
        with held:
            yield
        return

    import psycopg

    # Outside the pool, which would hand the connection and its lock to someone else.
    with closing(_own_connection()) as own:
        own.execute("SELECT set_config('lock_timeout', %s, false)", [f"{timeout_s}s"])
        try:
            own.execute("SELECT pg_advisory_lock(%s)", [zlib.crc32(f"chesssite {name}".encode())])
        except psycopg.errors.LockNotAvailable:
            raise CommandError(refusal) from None
        yield
