from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.db import DatabaseError

from accounts.models import User
from chesssite.management.base import MigratingCommand
from games.rules.game import Refusal
from games.rules.tournaments.trf import Report
from games.tournaments import trf


class Command(MigratingCommand):
    help = (
        f"Makes a tournament from a FIDE TRF file of up to {trf.MAX_KILOBYTES:,} kB, to be carried "
        "on over the board, and prints its id."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument(
            "--organiser", metavar="NAME", help="The account that will run it, as any admin can."
        )
        parser.add_argument(
            "--encoding", help="Only for a file that is not UTF-8, UTF-16 or Windows-1252."
        )

    def handle(
        self, *, file: Path, organiser: str | None, encoding: str | None, **options: Any
    ) -> None:
        try:
            report = _read(file, encoding)
            tournament = trf.store(report, _account(organiser) if organiser else None)
        except Refusal as refusal:
            raise CommandError(f"{file}: {refusal} Nothing was imported.") from None
        except DatabaseError as error:
            cause = str(error).partition("\n")[0]
            raise CommandError(f"The database failed: {cause}.") from None
        for note in report.notes:
            self.stderr.write(note, style_func=str)
        self.stdout.write(tournament.pk)


def _read(file: Path, encoding: str | None) -> Report:
    try:
        with file.open("rb") as stream:
            data = stream.read(trf.MAX_BYTES + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
    return trf.read_file(data, encoding)


def _account(name: str) -> User:
    if user := User.objects.named(name).first():
        return user
    raise CommandError(f"There is nobody named {name!r}.")
