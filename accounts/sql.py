"""Plain SQL, for what every login and every start of a game runs.

The ORM takes ten times as long to build such a query as the database takes to run it, and logins
come by the thousand after a restart, on the thread that also stores moves.
"""

from collections.abc import Collection, Sequence
from datetime import datetime
from itertools import chain
from typing import Any, TypeVar

from django.db import connection
from django.db.models import Model
from django.utils import timezone

M = TypeVar("M", bound=Model)


def find(model: type[M], column: str, value: str | int) -> M | None:
    """By a unique column."""
    return next(iter(select(model, f"{column} = %s", [value])), None)


def select(model: type[M], where: str, values: Sequence[Any]) -> list[M]:
    query = f"SELECT * FROM {model._meta.db_table} WHERE {where}"
    return list(model._default_manager.raw(query, values))


def among(model: type[M], column: str, values: Collection[Any], *, lock: bool = False) -> list[M]:
    """Rows are locked in order of id, so that two transactions cannot deadlock."""
    where = f"{column} IN ({marks(values)}) {f'ORDER BY id {locking()}' if lock else ''}"
    return select(model, where, list(values)) if values else []


def locking(strength: str = "UPDATE") -> str:
    """The end of a query that locks its rows. In SQLite a transaction locks everything."""
    return f"FOR {strength}" if connection.features.has_select_for_update else ""


def rows(query: str, values: Sequence[Any] = ()) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(query, values)
        return list(cursor.fetchall())


def write(statement: str, values: Sequence[Any]) -> int:
    """Returns how many rows it wrote."""
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        return int(cursor.rowcount)


def insertion(into: str, new: Sequence[Sequence[Any]], ending: str = "") -> tuple[str, list[Any]]:
    """One INSERT of at least one row, for `write` or `rows`. `into` is "table (columns)"."""
    places = ", ".join([f"({marks(new[0])})"] * len(new))
    return f"INSERT INTO {into} VALUES {places} {ending}", list(chain.from_iterable(new))


def marks(values: Collection[Any]) -> str:
    """The placeholders for a list, which must not be empty."""
    return ", ".join(["%s"] * len(values))


def moment(when: datetime) -> str | None:
    return connection.ops.adapt_datetimefield_value(when)


def now() -> str | None:
    return moment(timezone.now())
