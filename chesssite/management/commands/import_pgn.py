from argparse import ArgumentParser
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from django.core.management import CommandError
from django.db import DatabaseError

from chesssite.management import text_files
from chesssite.management.base import MigratingCommand
from chesssite.management.failures import database_failed
from chesssite.management.progress import status_line
from games.archive import importing, repeats
from games.rules.game import Refusal

MAX_MEGABYTES = 20
MAX_GAMES = 30_000  # all are held in memory until the last is read

T = TypeVar("T")


class Command(MigratingCommand):
    help = (
        f"Adds the games in a PGN file of up to {MAX_MEGABYTES} MB and {MAX_GAMES:,} games to the "
        "archive, and prints their ids. If any game is refused, none is imported."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        text_files.add_arguments(parser)

    def handle(self, *, file: Path, encoding: str | None, **options: Any) -> None:
        too_large = f"It is larger than {MAX_MEGABYTES} MB. Split it."
        text = text_files.read(file, encoding, MAX_MEGABYTES * importing.MEGABYTE, too_large)
        try:
            games = list(
                self._counting("Read", islice(importing.read(text, by=None), MAX_GAMES + 1))
            )
        except Refusal as refusal:
            raise text_files.refused(file, refusal) from None
        if len(games) > MAX_GAMES:
            raise CommandError(f"{file} has more than {MAX_GAMES:,} games. Split it.")
        try:
            found = repeats.find(games, by=None)
            ids = repeats.store_the_rest(games, found)
            # On a terminal the ids themselves show the progress.
            for game_id in ids if self.stdout.isatty() else self._counting("Stored", ids):
                self.stdout.write(game_id)
                self.stdout.flush()
        except DatabaseError as error:
            raise database_failed(error, "Only the games printed were imported.") from None
        if known := sum(map(bool, found)):
            self.stderr.write(f"Games that had been imported before: {known:,}.", str)

    def _counting(self, verb: str, games: Iterable[T]) -> Iterator[T]:
        with status_line(self.stderr) as show:
            for count, game in enumerate(games, 1):
                show(f"{verb} game {count}")
                yield game
