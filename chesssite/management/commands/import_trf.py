from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.db import DatabaseError

from accounts.models import User
from chesssite.management.base import MigratingCommand
from chesssite.management.failures import database_failed, read_up_to
from games.rules.game import Refusal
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
            report = trf.read_file(read_up_to(file, trf.MAX_BYTES), encoding)
            tournament = trf.store(report, _account(organiser) if organiser else None)
        except Refusal as refusal:
            raise CommandError(f"{file}: {refusal} Nothing was imported.") from None
        except DatabaseError as error:
            raise database_failed(error) from None
        for note in report.notes:
            self.stderr.write(note, style_func=str)
        self.stdout.write(tournament.pk)


def _account(name: str) -> User:
    if user := User.objects.named(name).first():
        return user
    raise CommandError(f"There is nobody named {name!r}.")
