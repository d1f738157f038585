import os
import signal
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import Error

from chesssite.backups.saving import save
from chesssite.management.progress import counting_rows


class Command(BaseCommand):
    help = "Writes the whole site, with its secret key, to a file. Games can go on meanwhile."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *, file: Path, **options: Any) -> None:
        if sys.platform != "win32":
            os.nice(10)  # moves come first
        # As an exception, so that the partial file is removed.
        signal.signal(signal.SIGTERM, lambda number, _frame: sys.exit(128 + number))
        try:
            with counting_rows("Saved", self.stderr) as progress:
                rows = save(file, progress)
        except Error as error:
            cause = str(error).partition("\n")[0]
            raise CommandError(f"The database failed: {cause}. No backup was made.") from None
        self.stdout.write(f"Saved {rows:,} rows to {file}.")
        if not rows:
            self.stderr.write("The site is empty. Are CHESSSITE_DATA_DIR and DATABASE_URL right?")
