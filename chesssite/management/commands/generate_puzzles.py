from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from secrets import randbelow
from typing import Any

import msgspec
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from chesssite import installation
from chesssite.management.progress import progress_bar
from games.bots.engine import EngineFailed
from games.models import Bank
from games.puzzles import banks, setting
from games.puzzles.judging import Problem
from games.rules.game import Refusal


class Command(BaseCommand):
    help = (
        "Makes puzzles by engine self-play, and adds each to the site as it is found: to a game's "
        "daily puzzles, or to the chess trainer's. Chess needs Stockfish."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("bank", choices=Bank.values)
        parser.add_argument("--count", type=int, default=366, help="Default 366.")
        parser.add_argument("--seed", type=int, help="Default: a random one.")
        parser.add_argument(
            "--output",
            type=Path,
            metavar="FILE",
            help="Write this new file instead of adding them.",
        )

    def handle(
        self, *, bank: str, count: int, seed: int | None, output: Path | None, **options: Any
    ) -> None:
        if count < 1:
            raise CommandError("--count must be at least 1.")
        make = setting.backgammon_puzzles if bank == Bank.BACKGAMMON else setting.chess_puzzles
        try:
            with make(randbelow(10**9) if seed is None else seed) as (origin, puzzles):
                self.stdout.write(
                    f"{origin.engine}, seed {origin.seed}: "
                    f"found at {origin.found_at}, checked at {origin.checked_at}"
                )
                if output:
                    _write(output, origin, _first(count, puzzles))
                    self.stdout.write(f"wrote {count}")
                else:
                    self.stdout.write(f"added {_store(Bank(bank), _first(count, puzzles))}")
        except EngineFailed as failure:
            raise CommandError(f"The engine {failure}.") from None
        except (Refusal, OSError, DatabaseError) as error:
            raise CommandError(error) from None
        except KeyboardInterrupt:
            raise CommandError("Stopped. Those found so far are kept.") from None


def _first(count: int, puzzles: Iterator[Problem]) -> Iterator[Problem]:
    with progress_bar("Generating", count) as show:
        for found in range(1, count + 1):
            yield next(puzzles)
            show(found, f"{found} found")


def _write(path: Path, origin: setting.Origin, puzzles: Iterator[Problem]) -> None:
    with path.open("xb", buffering=0) as file:
        file.write(msgspec.json.encode(origin) + b"\n")
        for puzzle in puzzles:
            file.write(msgspec.json.encode(puzzle) + b"\n")


def _store(bank: Bank, puzzles: Iterator[Problem]) -> int:
    installation.migrate()
    # First, or seed 1 would put the shipped daily puzzles in the trainer.
    for each in Bank:
        banks.stock(each)
    return sum(banks.add(bank, [(banks.key_of(puzzle), puzzle)]) for puzzle in puzzles)
