from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.db import DatabaseError

from accounts.models import User
from chesssite.management import text_files
from chesssite.management.base import MigratingCommand
from chesssite.management.failures import database_failed
from games.rules.game import Refusal
from games.tournaments import trf


class Command(MigratingCommand):
    help = (
        f"Makes a tournament from a FIDE TRF file of up to {trf.MAX_KILOBYTES:,} kB, to be carried "
        "on over the board, and prints its id."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        text_files.add_arguments(parser)
        parser.add_argument(
            "--organiser", metavar="NAME", help="The account that will run it, as any admin can."
        )

    def handle(
        self, *, file: Path, organiser: str | None, encoding: str | None, **options: Any
    ) -> None:
        text = text_files.read(file, encoding, trf.MAX_BYTES, trf.TOO_LARGE)
        try:
            report = trf.read(text)
            tournament = trf.store(report, _account(organiser) if organiser else None)
        except Refusal as refusal:
            raise text_files.refused(file, refusal) from None
        except DatabaseError as error:
            raise database_failed(error) from None
        for note in report.notes:
            self.stderr.write(note, style_func=str)
        self.stdout.write(tournament.pk)


def _account(name: str) -> User:
    if user := User.objects.named(name).first():
        return user
    raise CommandError(f"There is nobody named {name!r}.")
