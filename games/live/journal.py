"""The only code that writes a game's history.

Rows are unique on (game, seq), so of two writers who saw the same game only one succeeds.
"""

from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import Any, NamedTuple

from django.db import IntegrityError, connection, transaction
from django.db.models import F
from django.db.models.functions import Now
from django.utils import timezone
from msgspec.structs import asdict

from accounts import sql
from games.live.cards import NO_USER, GameCard
from games.models import Entry, Game, Presence, Rating, Tally
from games.rules import ratings as rules
from games.rules.catalogue import RULES
from games.rules.game import Ended

MAX_BATCH = 1000
REHEARSAL_SEQ = 2**31 - 1


class Row(NamedTuple):
    game_id: str
    seq: int
    at_ms: int
    events: str
    deadline_ms: int | None


_PLACE = itemgetter(0, 1)
_ENTRIES = f"games_entry ({', '.join(Row._fields)})"
_ROWS_AFTER = f"""
    SELECT {", ".join(Row._fields)} FROM games_entry WHERE game_id = %s AND seq > %s ORDER BY seq
"""
_HEADS = """
    SELECT g.id, e.seq, e.deadline_ms FROM games_game g JOIN games_entry e
    ON e.id = (SELECT id FROM games_entry WHERE game_id = g.id ORDER BY seq DESC LIMIT 1)
    WHERE g.ended_at IS NULL
"""
_FREE_SEAT = """
    UPDATE games_seat SET live = FALSE, outcome = %s, rating_after = %s
    WHERE game_id = %s AND number = %s
"""


class Head(NamedTuple):
    seq: int
    deadline_ms: int | None


def append(rows: Sequence[Row]) -> list[bool]:
    """Store rows of different games in one statement, and say of each whether it is stored."""
    # bulk_create would cost more CPU than all the rest of a move.
    # Sorted, so that two workers' batches cannot deadlock.
    insert = sql.insertion(_ENTRIES, sorted(rows, key=_PLACE), "ON CONFLICT DO NOTHING")
    try:
        if sql.write(*insert) == len(rows):
            return [True] * len(rows)
    except IntegrityError:
        if len(rows) == 1:
            raise
        # One of the games has been deleted from under us, which must not fail the others.
        return [Game.objects.filter(pk=row.game_id).exists() and append([row])[0] for row in rows]
    return [holds(row) for row in rows]


def rehearse() -> None:
    """Write a row and take it back, so that clocks run only while a move could be stored."""
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {Entry._meta.db_table} (game_id, seq, at_ms, events) "
            f"SELECT id, %s, 0, '' FROM {Game._meta.db_table} WHERE ended_at IS NULL "
            "ORDER BY started_at DESC LIMIT 1",
            [REHEARSAL_SEQ],
        )
        transaction.set_rollback(True)


def holds(row: Row) -> bool:
    return Entry.objects.filter(**row._asdict()).exists()


@transaction.atomic
def finish(
    row: Row,
    card: GameCard,
    ending: Ended,
    ratings: tuple[rules.Rating, rules.Rating] | None,
    wind_up: Callable[[], None],
) -> bool:
    """Every game ends here: its last row, result, ratings and freed seats commit together."""
    games = Game.objects.filter(pk=row.game_id, ended_at=None)
    if not append([row])[0]:
        return False
    if games.update(ended_at=Now(), winner=ending.winner, reason=ending.reason):
        for number, player in enumerate(card.players):
            outcome, rating = ending.outcome(number), ratings[number] if ratings else None
            after = rating.value if rating else None
            sql.write(_FREE_SEAT, [outcome or "", after, row.game_id, number])
            if outcome and player.id != NO_USER:
                _count(Tally, outcome, {"user_id": player.id, "kind": card.kind}, {}, {})
            if rating and (before := card.ratings[number]):
                key = {
                    "user_id": player.id,
                    "kind": card.kind,
                    "pool": RULES[card.kind].pool(card.terms),
                }
                values = asdict(rating) | {"rated_at": timezone.now()}
                # As a change, so that a refund made during the game is kept.
                change = {"value": F("value") - before.value + rating.value}
                _count(Rating, "games", key, values, change)
        Presence.objects.filter(watching_id=row.game_id).update(watching=None)
        wind_up()
    return True


def _count(
    model: type[Tally | Rating],
    counter: str,
    key: dict[str, Any],
    values: dict[str, Any],
    if_stored: dict[str, Any],
) -> None:
    if not model.objects.filter(**key).update(**values | if_stored, **{counter: F(counter) + 1}):
        model.objects.create(**key, **values, **{counter: 1})


def rows_after(game_id: str, seq: int) -> list[Row]:
    return [Row(*values) for values in sql.rows(_ROWS_AFTER, [game_id, seq])]


def heads() -> dict[str, Head]:
    """How far each live game has got."""
    return {game_id: Head(seq, deadline_ms) for game_id, seq, deadline_ms in sql.rows(_HEADS)}
