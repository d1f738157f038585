"""Writes one snapshot of the site to a file, without keeping a move waiting."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.db import connection, transaction
from django.db.models import JSONField, Model, TextField
from django.db.models.functions import Cast
from django.utils import timezone

from accounts.batches import batched
from chesssite import installation
from chesssite.backups import file, schema
from chesssite.models import Installation

BATCH_ROWS = 2000


def save(path: Path, progress: Callable[[int], None]) -> int:
    """Returns the number of rows. It does not migrate, so it can come before an upgrade."""
    rows = 0
    with file.writing(path) as write, _snapshot():
        applied = schema.applied()
        tables = schema.tables(schema.migrations(applied, "The database"))
        if Installation._meta.db_table in tables and Installation.objects.exists():
            installation.check_secret_key()  # or the backup would carry a key that opens nothing
        write(file.Header(file.VERSION, timezone.now(), settings.SECRET_KEY, applied))
        for name, model in tables.items():
            if model._meta.label_lower in schema.SHORT_LIVED:
                continue
            write(file.Table(name, list(schema.columns(model))))
            for batch in _batches(model):
                write(batch)
                rows += len(batch)
                progress(rows)
        write(file.End(rows))
    return rows


@contextmanager
def _snapshot() -> Iterator[None]:
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("BEGIN DEFERRED")  # `atomic` would take the write lock
            try:
                yield
            finally:
                connection.connection.rollback()
        else:
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                installation.lift_time_limits()
                yield


def _batches(model: type[Model]) -> Iterator[file.Batch]:
    # JSON travels as text: unparsed, and with its null apart from SQL's.
    values = [
        Cast(field.attname, TextField()) if isinstance(field, JSONField) else field.attname
        for field in schema.columns(model).values()
    ]
    rows = model._base_manager.order_by("pk").values_list(*values).iterator(BATCH_ROWS)
    return batched(rows, BATCH_ROWS)
