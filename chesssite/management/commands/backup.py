import os
import signal
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import Error, connection

from accounts.models import User
from chesssite import installation
from chesssite.backups.saving import save
from chesssite.management.failures import database_failed
from chesssite.management.progress import status_line
from games.models import Game


class Command(BaseCommand):
    help = "Writes the whole site, with its secret key, to a file. Games can go on meanwhile."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *, file: Path, **options: Any) -> None:
        if sys.platform != "win32":
            os.nice(10)  # moves come first
        # As an exception, so that the partial file is removed.
        signal.signal(signal.SIGTERM, lambda number, _frame: sys.exit(128 + number))
        source = f"{connection.display_name} database {connection.settings_dict['NAME']}"
        try:
            installation.check_connection()
            if file.exists() and not _has_data():
                raise CommandError(
                    f"The site in {source} is empty, so {file} is left alone. "
                    "Are CHESSSITE_DATA_DIR and DATABASE_URL right?"
                )
            with status_line(self.stderr) as show:
                rows = save(file, lambda rows: show(f"Saved {rows:,} rows"))
        except Error as error:
            raise database_failed(error, "No backup was made.") from None
        self.stdout.write(f"Saved {rows:,} rows to {file}, from {source}.")


def _has_data() -> bool:
    """If not, the settings are likely wrong, and the file may be the last good backup."""
    tables = connection.introspection.table_names()
    return any(m._meta.db_table in tables and m.objects.exists() for m in (User, Game))
