"""Games from a PGN file. All are read before any is stored, so a refusal imports nothing."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import MAXYEAR, MINYEAR, UTC, datetime
from time import sleep
from typing import NamedTuple

import msgspec
from django.db import transaction
from django.utils import timezone

from accounts.batches import batched
from accounts.models import User
from games.live.chat import plain_text
from games.models import Entry, Game, Seat
from games.rules.chess import KIND, pgn_reader
from games.rules.chess.terms import Terms

MEGABYTE = 1_000_000
GAMES_A_TRANSACTION = 10
# SQLite does not queue for its lock: a waiting writer looks again after a while.
REST_BETWEEN_TRANSACTIONS_S = 0.02

_DATE = re.compile(r"([0-9]{4})(?:[./-]([0-9]{1,2})(?:[./-]([0-9]{1,2}))?)?")
_TIME = re.compile(r"([01][0-9]|2[0-3]):([0-5][0-9]):([0-5][0-9])")


class Rows(NamedTuple):
    """One game, ready to store."""

    game: Game
    seats: list[Seat]
    entries: list[Entry]


def read(text: str, *, by: User | None, pause: Callable[[], None] = lambda: None) -> Iterator[Rows]:
    """Raises Refusal."""
    for game in pgn_reader.read(text, pause=pause):
        yield _rows(game, by)


def store(games: Sequence[Rows]) -> Iterator[str]:
    """Yields each game's id once it is committed."""
    for number, chunk in enumerate(batched(games, GAMES_A_TRANSACTION)):
        if number:
            sleep(REST_BETWEEN_TRANSACTIONS_S)
        with transaction.atomic():
            Game.objects.bulk_create(rows.game for rows in chunk)
            Seat.objects.bulk_create(seat for rows in chunk for seat in rows.seats)
            Entry.objects.bulk_create(entry for rows in chunk for entry in rows.entries)
        yield from (rows.game.pk for rows in chunk)


def _rows(read: pgn_reader.ReadGame, by: User | None) -> Rows:
    now = timezone.now()
    started_at = min(_played_at(read.tags) or now, now)
    game = Game(
        kind=KIND,
        terms=msgspec.to_builtins(read.terms),
        pool=Terms(clock=read.time_control).speed,
        started_at=started_at,
        ended_at=now,
        winner=read.ending.winner,
        reason=read.ending.reason,
        imported=True,
        imported_by=by,
        begun_by=by.pk if by else None,
        tags=read.tags,
    )
    seats = [
        Seat(
            game=game,
            number=number,
            name=plain_text(read.tags.get(color, "")) or "?",
            live=False,
            outcome=read.ending.outcome(number) or "",
            started_at=started_at,
        )
        for number, color in enumerate(("White", "Black"))
    ]
    events = msgspec.json.encode([*read.moves, read.ending]).decode()
    entries = [
        Entry(game=game, seq=0, at_ms=0, events="[]"),
        Entry(game=game, seq=1, at_ms=0, events=events),
    ]
    return Rows(game, seats, entries)


def _played_at(tags: dict[str, str]) -> datetime | None:
    """An unknown month or day, as in 1979.??.??, counts as the first.

    An unknown time counts as noon, which is the same day in nearly every zone.
    """
    for name in ("UTCDate", "Date"):
        if found := _DATE.match(tags.get(name, "")):
            year, month, day = (int(part or 1) for part in found.groups())
            time = _TIME.fullmatch(tags.get("UTCTime", ""))
            hour, minute, second = map(int, time.groups()) if time else (12, 0, 0)
            if year in (MINYEAR, MAXYEAR):  # in some zones these would leave the calendar
                continue
            with suppress(ValueError):
                return datetime(year, month or 1, day or 1, hour, minute, second, tzinfo=UTC)
    return None
