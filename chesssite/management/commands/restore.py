from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import Error, connection

from chesssite import installation
from chesssite.backups import restoring
from chesssite.management.failures import database_failed
from chesssite.management.progress import status_line


class Command(BaseCommand):
    help = "Fills an empty site, on either database, from a backup. Stop its servers first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *, file: Path, **options: Any) -> None:
        try:
            with connection.wrap_database_errors, status_line(self.stderr) as show:
                header, rows = restoring.restore(file, lambda rows: show(f"Read {rows:,} rows"))
        except CommandError as error:
            raise CommandError(f"{error} Nothing was restored.") from None
        except Error as error:
            raise database_failed(error, "Nothing was restored.") from None
        self.stdout.write(f"Restored {rows:,} rows, as of {header.made_at:%Y-%m-%d %H:%M} UTC.")
        if header.secret_key != settings.SECRET_KEY:
            self.stdout.write(f"The site's secret key is in {settings.DATA_DIR / 'secret_key'}.")
            settings.SECRET_KEY = header.secret_key  # what follows may sign a match's record
        installation.migrate()
        restoring.finish()
