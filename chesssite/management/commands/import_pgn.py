from argparse import ArgumentParser
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from django.core.management import CommandError
from django.db import DatabaseError

from chesssite.management.base import MigratingCommand
from chesssite.management.failures import database_failed, read_up_to
from chesssite.management.progress import status_line
from games.archive import importing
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
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument(
            "--encoding", default="utf-8", help="Default utf-8. Older files may be windows-1252."
        )

    def handle(self, *, file: Path, encoding: str, **options: Any) -> None:
        text = _text_of(file, encoding)
        try:
            games = list(
                self._counting("Read", islice(importing.read(text, by=None), MAX_GAMES + 1))
            )
        except Refusal as refusal:
            raise CommandError(f"{file}: {refusal} Nothing was imported.") from None
        if len(games) > MAX_GAMES:
            raise CommandError(f"{file} has more than {MAX_GAMES:,} games. Split it.")
        ids: Iterable[str] = importing.store(games)
        try:
            # On a terminal the ids themselves show the progress.
            for game_id in ids if self.stdout.isatty() else self._counting("Stored", ids):
                self.stdout.write(game_id)
                self.stdout.flush()
        except DatabaseError as error:
            raise database_failed(error, "Only the games printed were imported.") from None

    def _counting(self, verb: str, games: Iterable[T]) -> Iterator[T]:
        with status_line(self.stderr) as show:
            for count, game in enumerate(games, 1):
                show(f"{verb} game {count}")
                yield game


def _text_of(file: Path, encoding: str) -> str:
    limit = MAX_MEGABYTES * importing.MEGABYTE
    data = read_up_to(file, limit)
    if len(data) > limit:
        raise CommandError(f"{file} is larger than {MAX_MEGABYTES} MB. Split it.")
    try:
        return importing.decode(data, encoding)
    except LookupError:
        raise CommandError(f"{encoding!r} is not an encoding.") from None
    except Refusal as refusal:
        advice = "Name the file's encoding, as in --encoding windows-1252 or --encoding utf-16."
        raise CommandError(f"{file}: {refusal} {advice}") from None
