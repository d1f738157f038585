from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.protocols import schemas


class Command(BaseCommand):
    help = "Writes the JSON Schemas of both socket protocols into a folder."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path, metavar="FOLDER")

    def handle(self, *, folder: Path, **options: Any) -> None:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            for name, text in schemas.files().items():
                (folder / name).write_bytes(text.encode())
        except OSError as error:
            raise CommandError(f"Cannot write to {folder}: {error.strerror}.") from None
