from typing import Any
from weakref import WeakSet

from django.apps import AppConfig
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created

# The signal also comes each time that the pool lends a connection.
_without_jit: WeakSet[Any] = WeakSet()


class ChesssiteConfig(AppConfig):
    name = "chesssite"

    def ready(self) -> None:
        connection_created.connect(turn_jit_off)


def turn_jit_off(connection: BaseDatabaseWrapper, **kwargs: Any) -> None:
    """A join of tables with no statistics looks huge, and compiles for longer than it runs.

    By a statement, since PgBouncer refuses a connection with start-up options.
    """
    if connection.vendor == "postgresql" and connection.connection not in _without_jit:
        with connection.cursor() as cursor:
            cursor.execute("SET jit = off")
        _without_jit.add(connection.connection)
