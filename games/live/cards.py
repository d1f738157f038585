"""Plain descriptions of people and games, safe to use on the event loop and to broadcast."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from django.db import connection
from msgspec import Struct
from msgspec.structs import replace

from games.models import Game, Seat
from games.rules.game import Outcome


class Score(NamedTuple):
    won: int = 0
    lost: int = 0
    drawn: int = 0


class Person(Struct, frozen=True):
    id: int
    name: str
    guest: bool
    online: bool
    playing: str | None  # a game's id
    watching: str | None
    scores: dict[str, Score]  # by kind of game

    def after_game(self, kind: str, outcome: Outcome | None, *, online: bool) -> "Person":
        scores = self.scores
        if outcome:
            score = scores.get(kind, Score())
            scores = scores | {kind: score._replace(**{outcome: getattr(score, outcome) + 1})}
        return replace(self, online=online, playing=None, watching=None, scores=scores)


class GameCard(Struct, frozen=True):
    """A game, or an invite's game-to-be."""

    id: str
    kind: str
    terms: dict[str, Any]
    spectating: bool
    players: tuple[Person, Person]  # by seat

    def seat_of(self, user_id: int | None) -> int | None:
        first, second = self.players
        return 0 if first.id == user_id else 1 if second.id == user_id else None


# Every login, invite and list reads this, and the ORM takes ten times as long to build it as the
# database takes to run it.
_PEOPLE = """
    SELECT DISTINCT u.id, u.name, u.is_guest, p.user_id, s.game_id, p.watching_id,
        t.kind, t.won, t.lost, t.drawn
    FROM accounts_user u
    LEFT JOIN games_presence p ON p.user_id = u.id
    LEFT JOIN games_seat s ON s.user_id = u.id AND s.live
    LEFT JOIN games_tally t ON t.user_id = u.id
    WHERE u.id IN ({})
"""


def people(user_ids: Collection[int]) -> dict[int, Person]:
    if not user_ids:
        return {}
    with connection.cursor() as cursor:
        cursor.execute(_PEOPLE.format(", ".join(["%s"] * len(user_ids))), list(user_ids))
        rows = cursor.fetchall()
    found: dict[int, Person] = {}
    # A person has a row for each kind of game they have played and each game they watch.
    for pk, name, guest, present, playing, watching, kind, *score in rows:
        scores = {kind: Score(*score)} if kind else {}
        if earlier := found.get(pk):
            watching, scores = watching or earlier.watching, scores | earlier.scores
        found[pk] = Person(pk, name, bool(guest), present is not None, playing, watching, scores)
    return found


def game_cards(games: Iterable[Game]) -> list[GameCard]:
    games = list(games)
    seats = Seat.objects.filter(game__in=games).values_list("game_id", "number", "user_id")
    seating: dict[str, dict[int, int]] = defaultdict(dict)
    for game_id, number, user_id in seats:
        seating[game_id][number] = user_id
    players = people([user_id for _game, _number, user_id in seats])
    return [
        GameCard(
            game.id,
            game.kind,
            game.terms,
            game.spectating,
            (players[seating[game.id][0]], players[seating[game.id][1]]),
        )
        for game in games
    ]
