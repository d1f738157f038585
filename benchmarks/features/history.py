"""Fills an empty site with a club's and a school's history, the same for the same size.

Games are copies of three that went through the rules. Only the member's have their moves, since no
other game is opened, and writing millions of rows would take most of the run.
"""

import string
from collections.abc import Sequence
from datetime import timedelta
from random import Random
from typing import Any

import chess
import msgspec
from django.contrib.auth import SESSION_KEY
from django.contrib.auth.hashers import make_password
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone

from accounts.classes import teachers
from accounts.models import Classroom, Deed, Pupil, Token, User
from games.live import records, starts
from games.live.cards import people
from games.models import (
    Bank,
    Board,
    ChatLine,
    DailyAnswer,
    DailyPuzzle,
    Entrant,
    Entry,
    Game,
    Invite,
    Puzzle,
    Rating,
    SealedRecord,
    Seat,
    Tally,
    Tournament,
    TrainingAnswer,
)
from games.models.moderation import Report
from games.puzzles import banks, daily
from games.rules.chess import actions
from games.rules.chess.terms import Terms, TimeControl
from tests.support.client import PASSWORD
from tests.support.random_games import random_game
from tests.support.stored_matches import make_match

# The member plays one game in a hundred. The first fifth of the people are pupils.
PUPIL, MEMBER, TEACHER, ADMIN = "pupil", "member", "teacher", "admin"
CLASS_SIZE = 25
EVENT, EVENT_PLAYERS, EVENT_ROUNDS = "OpenOpen", 100, 7
POOLS = [("chess", "blitz"), ("chess", "rapid"), ("backgammon", "match")]
TERMS = msgspec.to_builtins(Terms(clock=TimeControl(300, 0)))
PLIES = 80
A_WEEK = timedelta(days=7)


class History:
    def __init__(self, users: int, games: int) -> None:
        self.users, self.games = users, games
        self.random = Random(users)
        self.now = timezone.now()

    @transaction.atomic
    def write(self) -> None:
        self._people()
        self._games()
        self._tournaments()
        self._moderation()
        self._puzzles()

    def _people(self) -> None:
        pupils, password = self.users // 5, make_password(PASSWORD)
        names = [f"user{number}" for number in range(self.users)]
        names[0], names[-3:] = PUPIL, [MEMBER, TEACHER, ADMIN]
        made = User.objects.bulk_create(
            User(
                username=name,
                name=name,
                name_key=name,
                password=password,
                is_guest=pupils <= number < 2 * pupils,
                is_staff=name == ADMIN,
                is_superuser=name == ADMIN,
                last_login=self.now if number >= 2 * pupils else None,
                date_joined=self.now - timedelta(hours=self.users - number),
            )
            for number, name in enumerate(names)
        )
        self.ids = [user.pk for user in made]
        self.member, self.teacher, self.admin = made[-3:]
        teachers.appoint(self.teacher, by=self.admin)
        self.club = self.ids[pupils:-3]
        self.classes = [self.ids[at : at + CLASS_SIZE] for at in range(0, pupils, CLASS_SIZE)]
        for number, ids in enumerate(self.classes):
            room = Classroom.objects.create(name=f"Class {number}")
            Pupil.objects.bulk_create(
                Pupil(user_id=pk, classroom=room, real_name=f"Pupil {pk}") for pk in ids
            )
            if number < 4:
                room.teachers.add(self.teacher)
        Token.objects.bulk_create(Token(user_id=pk, digest=f"{pk:064}") for pk in self.club)
        Session.objects.bulk_create(
            Session(self._id(), SessionStore().encode({SESSION_KEY: str(pk)}), self.now + A_WEEK)
            for pk in self.club
        )
        dice = self.random
        settled = {"deviation": 60, "volatility": 0.06, "games": 40, "rated_at": self.now}
        Rating.objects.bulk_create(
            Rating(user_id=pk, kind=kind, pool=pool, value=dice.gauss(1500, 200), **settled)
            for pk in self.ids
            for kind, pool in POOLS
        )
        Tally.objects.bulk_create(
            Tally(user_id=pk, kind=kind, won=dice.randrange(40), lost=dice.randrange(40))
            for pk in self.ids
            for kind in ("chess", "backgammon")
        )

    def _games(self) -> None:
        match = make_match(self.member, self.teacher, rated=True)
        originals = [self._chess_game(), self._chess_game(), match.pk]
        dice, games, seats, own = self.random, [], [], []
        for number in range(self.games):
            pk, original, winner = self._id(), dice.choice(originals), dice.randrange(2)
            at = self._ago(minutes=5 * (self.games - number))
            pair = dice.sample(dice.choice(self.classes) if number % 5 == 1 else self.club, 2)
            if number % 100 == 0:
                pair[0] = self.member.pk
                own.append((pk, original))
            games.append((pk, at, at, winner, pair[0], original))
            for seat, user in enumerate(pair):
                outcome = "won" if seat == winner else "lost"
                seats.append((pk, user, at, outcome, dice.gauss(1500, 50), original, seat))
        _copy(Game, "id started_at ended_at winner begun_by", "id", games)
        _copy(Seat, "game_id user_id started_at outcome rating_after", "game_id number", seats)
        _copy(Entry, "game_id", "game_id", own)
        _copy(SealedRecord, "game_id", "game_id", own)

        invite = Invite.objects.create(
            inviter=self.member, kind="chess", terms=TERMS, status="expired", expires_ms=0
        )
        line = ChatLine.objects.create(game=match, room="players", user=self.member, text="Thanks")
        invites, lines = [], []
        for number, (first, second) in enumerate(zip(seats[::2], seats[1::2], strict=True)):
            at = self._ago(days=29 * number / self.games)  # older ones are cleared away
            if number % 5 == 0:
                invites.append((first[0], first[1], second[1], "accepted", at, invite.pk))
                lines.append((first[0], first[1], first[2], line.pk))
        _copy(Invite, "id inviter_id invitee_id status created_at", "id", invites)
        _copy(ChatLine, "game_id user_id created_at", "id", lines)

    def _chess_game(self) -> str:
        pair = list(people([self.member.pk, self.teacher.pk]).values())
        offer = starts.Offer("chess", TERMS, 0, True, True)
        pk = starts.start(self._id(), offer, pair, 0).id
        board = chess.Board()
        while len(board.move_stack) < PLIES or board.is_game_over():
            board = random_game(self.random, PLIES)
        record = records.load(pk)
        moves = [actions.Play(ply % 2, move.uci()) for ply, move in enumerate(board.move_stack)]
        for second, action in enumerate([*moves, actions.Resign(0)]):
            step = record.decide(action, second * 1000) if record else None
            assert step
            step.store()
            record = step.record
        return pk

    def _tournaments(self) -> None:
        for number in range(self.users // 100):
            event = Tournament.objects.create(
                id=self._id() if number else EVENT,
                name=f"Open {number}",
                organiser=self.admin,
                terms=TERMS,
                over_the_board=True,
                rounds=EVENT_ROUNDS + (not number),
                round=EVENT_ROUNDS,
                state="finished" if number else "running",
                started_at=self.now,
                ended_at=self.now if number else None,
            )
            size = 16 if number else EVENT_PLAYERS
            players = [self.member.pk, *self.random.sample(self.club, size - 1)]
            entrants = Entrant.objects.bulk_create(
                Entrant(tournament=event, user_id=pk, number=place, rating=2200 - 10 * place)
                for place, pk in enumerate(players, 1)
            )
            halves, boards = (entrants[: size // 2], entrants[size // 2 :]), []
            for round_ in range(1, EVENT_ROUNDS + 1):
                pairs = zip(halves[0], halves[1][round_:] + halves[1][:round_], strict=True)
                boards += [
                    Board(
                        tournament=event,
                        round=round_,
                        number=board,
                        white=pair[round_ % 2],
                        black=pair[1 - round_ % 2],
                        result=self.random.choice(Board.Result.values[:3]),
                        over_the_board=True,
                    )
                    for board, pair in enumerate(pairs, 1)
                ]
            Board.objects.bulk_create(boards)

    def _moderation(self) -> None:
        pairs = [self.random.sample(self.club, 2) for _report in range(self.users // 5)]
        Report.objects.bulk_create(
            Report(
                reporter_id=reporter,
                about_id=about,
                category="abuse",
                resolved_at=self.now if number % 10 else None,
            )
            for number, (reporter, about) in enumerate(pairs)
        )
        Deed.objects.bulk_create(
            Deed(by_name=ADMIN, action="warn", person_id=about) for _reporter, about in pairs
        )

    def _puzzles(self) -> None:
        """The member has solved every day's, and one in ten people has tried today's."""
        answers = []
        for kind in ("chess", "backgammon"):
            today = daily.choose(kind, daily.today())
            days = DailyPuzzle.objects.bulk_create(
                DailyPuzzle(kind=kind, day=today.day - daily.DAY * ago, puzzle=today.puzzle)
                for ago in range(1, self.users // 10)
            )
            plays = daily.show(today, None).puzzle.legal if kind == "backgammon" else [[]]
            played = [msgspec.json.encode(play).decode() for play in plays]
            answers += [(self.member.pk, day.pk, played[0], True) for day in days]
            answers += [
                (pk, today.pk, self.random.choice(played), False) for pk in self.ids[1:-3:10]
            ]
        DailyAnswer.objects.bulk_create(
            DailyAnswer(user_id=user, daily_id=day, played=play, correct=correct)
            for user, day, play, correct in answers
        )
        banks.stock(Bank.TRAINING)
        training = Puzzle.objects.filter(bank=Bank.TRAINING)[0]
        rows = [(f"copy{n}", 600 + n % 2000, training.pk) for n in range(self.users)]
        _copy(Puzzle, "key rating", "id", rows)
        TrainingAnswer.objects.bulk_create(
            TrainingAnswer(user=self.member, puzzle=puzzle, correct=True)
            for puzzle in Puzzle.objects.filter(bank=Bank.TRAINING)[: self.users // 5]
        )

    def _id(self) -> str:
        return "".join(self.random.choices(string.ascii_letters, k=8))

    def _ago(self, **span: float) -> Any:
        return connection.ops.adapt_datetimefield_value(self.now - timedelta(**span))


def _copy(model: type[Model], changed: str, found_by: str, rows: Sequence[Sequence[Any]]) -> None:
    """Each row has new values for the `changed` columns, then the values that find its original."""
    meta, new = model._meta, changed.split()
    kept = [
        f'"{field.column}"'
        for field in meta.concrete_fields
        if field.column not in new and not field.primary_key
    ]
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {meta.db_table} ({', '.join(new + kept)})"
            f" SELECT {', '.join(['%s'] * len(new) + kept)} FROM {meta.db_table}"
            f" WHERE {' AND '.join(f'{column} = %s' for column in found_by.split())}",
            rows,
        )
