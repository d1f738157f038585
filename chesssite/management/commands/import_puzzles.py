import json
from argparse import ArgumentParser
from collections.abc import Iterator
from io import TextIOWrapper
from os import fstat
from pathlib import Path
from shlex import quote
from typing import Any, TextIO

from django.core.management import CommandError
from django.db import DatabaseError

from accounts.batches import batched
from chesssite.management.base import MigratingCommand
from chesssite.management.failures import database_failed, unreadable
from chesssite.management.progress import progress_bar
from games.models import Bank
from games.puzzles import banks, lichess
from games.rules.game import Refusal

UNPACKERS = {".zst": "zstd -dc", ".gz": "gzip -dc", ".bz2": "bzip2 -dc", ".zip": "unzip -p"}


class Command(MigratingCommand):
    help = (
        "Adds the puzzles in a CSV file of the Lichess puzzle database to the trainer, and prints "
        "how many were new. A bad row is named and left out. FILE may be /dev/stdin."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *, file: Path, **options: Any) -> None:
        self.added = self.bad = 0
        try:
            with file.open("rb") as data:
                # It tells the kinds of Unicode apart, from the first bytes of any ASCII text. The
                # columns that are used are ASCII, so a stray byte in another does no harm.
                encoding = json.detect_encoding(data.peek())
                self._import(TextIOWrapper(data, encoding, errors="replace"))
        except OSError as error:
            raise unreadable(file, error) from None
        except Refusal as refusal:
            raise CommandError(_advice(file, refusal)) from None
        except DatabaseError as error:
            raise database_failed(error, self._so_far()) from None
        except KeyboardInterrupt:
            raise CommandError(f"Stopped. {self._so_far()}") from None
        if self.bad:
            self.stderr.write(f"Bad rows left out: {self.bad}")
        self.stdout.write(f"added {self.added}")
        if self.bad:
            raise SystemExit(1)

    def _import(self, stream: TextIO) -> None:
        size = fstat(stream.fileno()).st_size if stream.seekable() else None
        rows = self._good_rows(stream)
        with progress_bar("Importing", size) as show:
            for batch in batched(rows, banks.ROWS_AT_ONCE):
                self.added += banks.add(Bank.TRAINING, batch)
                show(stream.buffer.tell() if size else self.added, f"{self.added:,} added")

    def _good_rows(self, stream: TextIO) -> Iterator[lichess.Row]:
        over_the_bar = "\r\x1b[K" if self.stderr.isatty() else ""
        for row in lichess.read(stream):
            if isinstance(row, lichess.Row):
                yield row
            else:
                self.bad += 1
                self.stderr.write(f"{over_the_bar}{row}")

    def _so_far(self) -> str:
        return f"{self.added} were added. Import the file again for the rest."


def _advice(file: Path, refusal: Refusal) -> str:
    if unpacker := UNPACKERS.get(file.suffix.lower()):
        pipe = f"{unpacker} {quote(str(file))} | python manage.py import_puzzles /dev/stdin"
        return f"{file} is compressed. Unpack it first, or run\n  {pipe}"
    return f"{file}: {refusal} It must be uncompressed CSV."
