"""Makes an empty site the one in a backup, or changes nothing."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder

from chesssite import datadir, installation
from chesssite.backups import file, loading, schema
from games.live import arbiter
from games.models import Heartbeat
from games.rules.game import Restore

RUNNING = "A server is running on this database. Stop it first."
# An empty table, committed with the rows and dropped by `finish`. No migration makes it, so it
# fits a backup of any age.
UNFINISHED = "chesssite_unfinished_restore"
# A server that nobody has joined fills these by itself.
HOUSEKEEPING = schema.SHORT_LIVED | {
    "auth.group",
    "auth.group_permissions",
    "auth.permission",
    "chesssite.installation",
    "contenttypes.contenttype",
    "games.outage",
    "games.siteclock",
    "sessions.session",
}


def restore(path: Path, progress: Callable[[int], None]) -> tuple[file.Header, int]:
    """Leaves the database at the backup's migrations. Returns also the number of rows.

    Then migrate, and `finish`.
    """
    with file.reading(path) as (header, parts), installation.alone(RUNNING):
        steps = schema.migrations(header.migrations, str(path))
        old_tables = schema.tables(schema.migrations(schema.applied(), "The database"))
        _refuse_if_in_use(old_tables)
        _refuse_another_key(header.secret_key)
        # SQLite changes tables inside a transaction only if it began with foreign keys off.
        with connection.constraint_checks_disabled(), ExitStack() as undo, transaction.atomic():
            installation.lift_time_limits()
            _drop([*old_tables, UNFINISHED, MigrationRecorder.Migration._meta.db_table])
            MigrationExecutor(connection).migrate([], [(step, False) for step in steps])
            tables = schema.tables(steps)
            _empty(tables)
            rows = loading.load(parts, tables, progress)
            with connection.cursor() as cursor:
                cursor.execute(f"CREATE TABLE {UNFINISHED} (id integer)")
            if header.secret_key != settings.SECRET_KEY:
                undo.enter_context(_key_replaced(header.secret_key))  # in case the commit fails
    return header, rows


def finish() -> None:
    """Tell the live games of a restore, unless that is done. It needs the restored site's key.

    Every server calls this before it listens, in case the restore was killed.
    """
    with installation.in_turn():
        if UNFINISHED in connection.introspection.table_names():
            arbiter.act_on_live_games(Restore())
            _drop([UNFINISHED])


def _refuse_if_in_use(tables: loading.Tables) -> None:
    if Heartbeat._meta.db_table in tables and installation.a_worker_beats():
        raise CommandError(RUNNING)
    for model in tables.values():
        if model._meta.label_lower not in HOUSEKEEPING and model._base_manager.exists():
            raise CommandError(
                f"This site already has data, in {model._meta.db_table}. Restore into an empty "
                "one: a new CHESSSITE_DATA_DIR, or a new database at DATABASE_URL."
            )


def _refuse_another_key(key: str) -> None:
    if key != settings.SECRET_KEY and os.environ.get("CHESSSITE_SECRET_KEY"):
        raise CommandError(
            "CHESSSITE_SECRET_KEY is not the secret key of the site in this backup. Set it to "
            "that key, or unset it, and the backup's key is put in the data folder."
        )
    if key != settings.SECRET_KEY and key != key.strip():
        raise CommandError(
            "The backup's secret key begins or ends with white space, which the data folder "
            "would lose. Set CHESSSITE_SECRET_KEY to it."
        )


def _drop(tables: Iterable[str]) -> None:
    cascade = " CASCADE" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        for name in tables:
            cursor.execute(f"DROP TABLE IF EXISTS {connection.ops.quote_name(name)}{cascade}")


def _empty(tables: Iterable[str]) -> None:
    """Rows that a migration adds are in the backup too."""
    with connection.cursor() as cursor:
        for name in tables:
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(name)}")
    connection.check_constraints()  # PostgreSQL alters no table that has checks waiting


@contextmanager
def _key_replaced(key: str) -> Iterator[None]:
    """The old key is kept, since another database may depend on it."""
    path = settings.DATA_DIR / "secret_key"
    try:
        datadir.write_private(path.with_name("secret_key.before-restore"), settings.SECRET_KEY)
        datadir.write_private(path, key)
    except OSError as error:
        raise CommandError(f"Cannot write {path}: {error.strerror}.") from None
    try:
        yield
    except BaseException:
        path.with_name("secret_key.before-restore").replace(path)
        raise
