"""Finds the games in a file that the same person has imported before."""

from collections.abc import Callable, Iterator, Sequence

from accounts.batches import batched
from accounts.models import User
from games.archive import importing
from games.models import Board, Entry, Game

READ_AT_ONCE = 500

Tags = frozenset[tuple[str, str]]


def find(
    games: Sequence[importing.Rows], *, by: User | None, pause: Callable[[], None] = lambda: None
) -> list[str | None]:
    """For each, the id of a stored game with the same tags, moves, clock times and result.

    A stored game stands for only one: two that are alike in one file may both have been played.
    """
    keys = [(frozenset(rows.game.tags.items()), rows.entries[-1].events) for rows in games]
    alike = _with_tags({tags for tags, _events in keys}, by, pause)
    stored: dict[tuple[Tags, str], list[str]] = {key: [] for key in keys}
    for ids in batched(alike, READ_AT_ONCE):
        entries = Entry.objects.filter(game__in=ids, seq=1)
        for game_id, events in entries.order_by("pk").values_list("game", "events"):
            stored.get((alike[game_id], events), []).append(game_id)
            pause()
    unused = {key: iter(found) for key, found in stored.items()}
    return [next(unused[key], None) for key in keys]


def store_the_rest(games: Sequence[importing.Rows], found: Sequence[str | None]) -> Iterator[str]:
    """Yields every game's id, in order: the one that was found, or a new one once committed."""
    new = importing.store([rows for rows, known in zip(games, found, strict=True) if not known])
    for known in found:
        yield known or next(new)


def _with_tags(wanted: set[Tags], by: User | None, pause: Callable[[], None]) -> dict[str, Tags]:
    """Not games typed in at a tournament, which belong to their boards."""
    theirs = Game.objects.filter(imported=True, imported_by=by)
    if by is None:
        theirs = theirs.exclude(pk__in=Board.objects.exclude(game=None).values("game"))
    alike = {}
    for game_id, tags in theirs.values_list("pk", "tags").iterator():
        if (key := frozenset(tags.items())) in wanted:
            alike[game_id] = key
        pause()
    return alike
