"""Plain descriptions of people and games, safe to use on the event loop and to broadcast."""

from collections.abc import Collection, Iterable
from datetime import datetime
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from accounts import sql
from accounts.access import PUBLIC, Role, role_from
from games import models
from games.models import Game, Seat
from games.models.game import computer_name
from games.rules.catalogue import RULES
from games.rules.game import Outcome
from games.rules.ratings import Rating

NO_USER = 0  # as the id of the computer, or of a name in an imported game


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
    bot: str | None = None  # the computer's level
    role: Role = PUBLIC

    def known_as(self, now: "Person") -> "Person":
        """A guest may sign up, or a pupil change class, in the middle of a game."""
        return replace(self, name=now.name, guest=now.guest, role=now.role)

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
    rated: bool = False
    ratings: tuple[Rating | None, Rating | None] = (None, None)  # as the game began
    rated_after: tuple[float, float] | None = None

    def seat_of(self, user_id: int | None) -> int | None:
        first, second = self.players
        return 0 if first.id == user_id else 1 if second.id == user_id else None


class SeekCard(Struct, frozen=True):
    id: str
    kind: str
    terms: dict[str, Any]
    spectating: bool
    rated: bool
    private: bool
    seeker: Person
    seat: int | None
    rating: Rating | None
    posted_at: datetime


# Every login, invite and list reads this.
_PEOPLE = """
    SELECT DISTINCT u.id, u.name, u.is_guest, p.user_id, s.game_id, p.watching_id,
        t.kind, t.won, t.lost, t.drawn,
        u.is_staff, u.is_superuser, u.display_only, h.classroom_id, c.id, c.open_to_site, c.chat
    FROM accounts_user u
    LEFT JOIN games_presence p ON p.user_id = u.id
    LEFT JOIN games_seat s ON s.user_id = u.id AND s.live
    LEFT JOIN games_tally t ON t.user_id = u.id
    LEFT JOIN accounts_classroom_teachers h ON h.user_id = u.id
    LEFT JOIN accounts_pupil l ON l.user_id = u.id
    LEFT JOIN accounts_classroom c ON c.id = l.classroom_id
    WHERE u.id IN ({})
"""


def people(user_ids: Collection[int]) -> dict[int, Person]:
    if not user_ids:
        return {}
    rows = sql.rows(_PEOPLE.format(sql.marks(user_ids)), list(user_ids))
    found: dict[int, Person] = {}
    # A person has a row for each kind of game they have played, game they watch and class taught.
    for pk, name, guest, present, playing, watching, kind, won, lost, drawn, *standing in rows:
        scores, role = {kind: Score(won, lost, drawn)} if kind else {}, PUBLIC
        if earlier := found.get(pk):
            watching, scores = watching or earlier.watching, scores | earlier.scores
            role = earlier.role
        online, role = present is not None, role_from(role, *standing)
        found[pk] = Person(pk, name, bool(guest), online, playing, watching, scores, role=role)
    return found


class RatingBook:
    """Some people's present ratings, read in one query."""

    def __init__(self, people: Iterable[Person]) -> None:
        self._people = {person.id: person for person in people if person.id != NO_USER}
        stored = sql.among(models.Rating, "user_id", self._people)
        self._stored = {(each.user_id, each.kind, each.pool): each for each in stored}

    def find(self, user_id: int, kind: str, terms: dict[str, Any]) -> Rating | None:
        """The rating for a game on these terms. The computer has none, and nor may a guest."""
        person = self._people.get(user_id)
        if person is None or (person.guest and not RULES[kind].RATES_GUESTS):
            return None
        stored = self._stored.get((user_id, kind, RULES[kind].pool(terms)))
        if stored:
            return stored.now()
        return RULES[kind].PUPILS_START if person.role.pupil else RULES[kind].rating_now(None, 0)


def stand_in(*, bot: str = "", name: str = "", playing: str | None = None) -> Person:
    """Who has a seat that no user has."""
    name = computer_name(bot) if bot else name
    return Person(NO_USER, name, False, bool(bot), playing, None, {}, bot or None)


def game_cards(games: Iterable[Game]) -> list[GameCard]:
    games = list(games)
    taken = sql.among(Seat, "game_id", [game.id for game in games])
    seats = {(seat.game_id, seat.number): seat for seat in taken}
    users = people({seat.user_id for seat in seats.values() if seat.user_id})

    def player(seat: Seat) -> Person:
        if seat.user_id:
            return users[seat.user_id]
        return stand_in(bot=seat.bot, name=seat.name, playing=seat.game_id if seat.live else None)

    def card(game: Game, first: Seat, second: Seat) -> GameCard:
        after = None
        if first.rating_after is not None and second.rating_after is not None:
            after = (first.rating_after, second.rating_after)
        return GameCard(
            game.id,
            game.kind,
            game.terms,
            game.spectating,
            (player(first), player(second)),
            game.rated,
            (_rating(first), _rating(second)),
            after,
        )

    return [card(game, seats[game.id, 0], seats[game.id, 1]) for game in games]


def _rating(seat: Seat) -> Rating | None:
    if seat.rating is None or seat.deviation is None or seat.volatility is None:
        return None
    return Rating(seat.rating, seat.deviation, seat.volatility, seat.experience)


def seek_cards(seeks: Iterable[models.Invite]) -> list[SeekCard]:
    seeks = list(seeks)
    seekers = people({seek.inviter_id for seek in seeks})
    book = RatingBook(seekers.values())
    return [
        SeekCard(
            *(seek.id, seek.kind, seek.terms, seek.spectating, seek.rated, seek.private),
            seeker=seekers[seek.inviter_id],
            seat=seek.inviter_seat,
            rating=book.find(seek.inviter_id, seek.kind, seek.terms),
            posted_at=seek.created_at,
        )
        for seek in seeks
    ]
