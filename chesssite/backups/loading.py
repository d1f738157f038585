"""Puts a backup's rows into new tables, by each database's bulk path."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, models

from chesssite.backups import file, schema

# JSON holds these as both databases take them.
PLAIN = (
    models.BooleanField,
    models.CharField,
    models.FloatField,
    models.IntegerField,
    models.JSONField,
    models.TextField,
)
BAD_ROW = (DataError, IntegrityError, ValidationError, LookupError, OverflowError, TypeError)
SQLITE_CACHE_KB = 128 * 1024

Tables = dict[str, type[models.Model]]


def load(
    parts: Iterable[file.Table | file.Batch], tables: Tables, progress: Callable[[int], None]
) -> int:
    """Call in a transaction. Returns the number of rows."""
    rows = 0
    insert = None
    with _on_sqlite() if connection.vendor == "sqlite" else _on_postgresql(tables):
        for part in parts:
            if isinstance(part, file.Table):
                insert = _inserter(part, tables)
            elif insert is None:
                raise CommandError("The backup is damaged: it has rows of no table.")
            else:
                insert(part)
                rows += len(part)
                progress(rows)
    return rows


def _inserter(table: file.Table, tables: Tables) -> Callable[[file.Batch], None]:
    fields = schema.columns(tables[table.name]) if table.name in tables else {}
    if not fields or sorted(fields) != sorted(table.columns):
        raise CommandError(f"The backup's table {table.name!r} does not match its migrations.")
    parsers = [
        (n, parser) for n, name in enumerate(table.columns) if (parser := _parser(fields[name]))
    ]
    quote = connection.ops.quote_name
    target = f"{quote(table.name)} ({', '.join(map(quote, table.columns))})"

    def insert(batch: file.Batch) -> None:
        try:
            for n, parse in parsers:
                for row in batch:
                    row[n] = parse(row[n])
            with connection.wrap_database_errors:
                _insert(target, len(fields), batch)
        except BAD_ROW as error:
            cause = str(error).partition("\n")[0]  # the rest would quote the row
            raise CommandError(f"A row of {table.name} cannot be stored: {cause}.") from None

    return insert


def _parser(field: Any) -> Callable[[Any], Any] | None:
    while field.is_relation:
        field = field.target_field
    if isinstance(field, PLAIN) and type(field).__module__.startswith("django."):
        return None
    return lambda value: field.get_db_prep_save(field.to_python(value), connection)


def _insert(target: str, width: int, batch: file.Batch) -> None:
    driver = connection.connection
    if connection.vendor == "sqlite":
        driver.executemany(f"INSERT INTO {target} VALUES ({', '.join('?' * width)})", batch)
        return
    with driver.cursor() as cursor, cursor.copy(f"COPY {target} FROM STDIN") as copy:
        for row in batch:
            copy.write_row(row)


@contextmanager
def _on_sqlite() -> Iterator[None]:
    with connection.cursor() as cursor:
        cursor.execute(f"PRAGMA cache_size = -{SQLITE_CACHE_KB}")
    yield
    connection.check_constraints()


@contextmanager
def _on_postgresql(tables: Tables) -> Iterator[None]:
    """Constraints are far quicker to check for a whole table than for each row."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT conrelid::regclass::text, quote_ident(conname), pg_get_constraintdef(oid) "
            "FROM pg_constraint WHERE contype IN ('f', 'u') AND conrelid = ANY(%s::regclass[]) "
            "ORDER BY contype",  # a foreign key may rest on a unique constraint
            [[connection.ops.quote_name(name) for name in tables]],
        )
        constraints = cursor.fetchall()
        for table, name, _definition in constraints:
            cursor.execute(f"ALTER TABLE {table} DROP CONSTRAINT {name}")
        yield
        for table, name, definition in reversed(constraints):
            cursor.execute(f"ALTER TABLE {table} ADD CONSTRAINT {name} {definition}")
        for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
            cursor.execute(statement)
        for table in tables:
            cursor.execute(f"ANALYZE {connection.ops.quote_name(table)}")
