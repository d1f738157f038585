from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError
from django.db import DatabaseError

from chesssite.management.base import MigratingCommand
from chesssite.management.failures import database_failed
from games.models import Tournament
from games.rules.game import Refusal
from games.tournaments import rounds


class Command(MigratingCommand):
    help = (
        "Pairs a tournament's next round, and prints White's and Black's starting numbers for "
        "each board. Black is 0 for the bye."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("id", metavar="ID")

    def handle(self, **options: Any) -> None:
        try:
            paired = rounds.start_round(_tournament(options["id"]), by=None)
        except Refusal as refusal:
            raise CommandError(f"{refusal} Nothing was paired.") from None
        except DatabaseError as error:
            raise database_failed(error) from None
        for board in paired.boards:
            self.stdout.write(f"{board.white} {board.black}")
        if paired.odd_one_out:
            self.stdout.write(f"{paired.odd_one_out} 0")


def _tournament(given: str) -> Tournament:
    tournament = Tournament.objects.filter(pk=given).first() if given.isprintable() else None
    if tournament is None:
        raise Refusal(f"There is no tournament with the id {given!r}.")
    if tournament.is_arena:
        raise Refusal("An arena has no rounds.")
    return tournament
