import asyncio
from unittest import mock

import pytest
from django.db import DatabaseError, IntegrityError, transaction

from games.live import journal, records
from games.live.journal import Row
from games.models import Entry, Game, Seat, Tally
from games.rules.chess.actions import Resign
from tests.support.cast import make_game, make_user


@pytest.fixture
def games(transactional_db):
    return [make_game(make_user(f"w{n}"), make_user(f"b{n}"), "e2e4", "e7e5") for n in range(2)]


def row(game_id, seq=3, events='[{"type":"away","seat":0}]'):
    return Row(game_id, seq, 1, events, None)


def test_a_batch_is_one_statement(games, django_assert_num_queries):
    with django_assert_num_queries(1):
        assert journal.append([row(game.id) for game in games]) == [True, True]


def test_one_games_conflict_does_not_fail_the_others(games):
    before = journal.rows_after(games[0].id, -1)
    assert journal.append([row(games[0].id, seq=2), row(games[1].id)]) == [False, True]
    assert journal.rows_after(games[0].id, -1) == before


def test_nor_does_a_deleted_game(games):
    assert journal.append([row("Deleted1"), row(games[1].id)]) == [False, True]


def test_a_person_has_one_live_seat(games):
    with pytest.raises(IntegrityError), transaction.atomic():
        make_game(games[0].seats.first().user, make_user("third"))


def test_an_ending_counts_once(games):
    record = records.load(games[0].id)
    ending, rival = record.decide(Resign(0), 5), record.decide(Resign(1), 5)
    assert [ending.store(), rival.store(), ending.store()] == [True, False, True]
    assert list(Tally.objects.order_by("won").values_list("won", "lost")) == [(0, 1), (1, 0)]
    assert Game.objects.values_list("winner", "reason").get(pk=games[0].id) == (1, "resignation")
    assert not games[0].seats.filter(live=True).exists()


def test_an_ending_that_fails_part_way_leaves_nothing(games):
    ending = records.load(games[0].id).decide(Resign(0), 5)
    with mock.patch.object(Tally, "save", side_effect=DatabaseError), pytest.raises(DatabaseError):
        ending.store()
    assert records.load(games[0].id).state.ending is None
    assert Seat.objects.filter(live=True).count() == 4


async def test_moves_that_arrive_together_share_a_commit(site):
    players = [await site.game() for _game in range(5)]
    with mock.patch.object(journal, "append", wraps=journal.append) as append:
        results = await asyncio.gather(*(white.try_move("e2e4") for white, _black in players))
    assert [result["error"] for result in results] == [None] * 5
    assert [len(call.args[0]) for call in append.call_args_list] == [5]
    assert await site.database(Entry.objects.filter(seq=1).count) == 5
