from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from accounts.models import Deed, User
from games.live import arbiter, refunds
from games.live.erasing import erase
from games.models import Rating, Seat
from games.rules.chess.terms import TimeControl
from games.rules.game import Adjudicate
from tests.support.cast import make_game
from tests.support.stored_matches import make_match

pytestmark = pytest.mark.django_db

BLITZ, RAPID = TimeControl(180, 0), TimeControl(900, 0)


@pytest.fixture
def people():
    return [User.objects.create_user(name) for name in ("cheat", "Ann", "Bob")]


def begin(first, second, clock=BLITZ, rated=True):
    return make_game(first, second, rated=rated, clock=clock)


def beat(winner, loser, **terms):
    game = begin(winner, loser, **terms)
    arbiter.act(game.id, Adjudicate(0))
    return game


def ratings(user):
    return dict(Rating.objects.filter(user=user).values_list("pool", "value"))


def test_points_come_back_once_to_the_rating_that_lost_them(people):
    cheat, ann, bob = people
    beat(cheat, ann), beat(cheat, ann), beat(cheat, ann, clock=RAPID), beat(bob, cheat)
    beat(cheat, bob, rated=False)
    untouched = ratings(cheat), ratings(bob)
    assert refunds.refund(cheat, by=bob) == (3, 1)
    assert refunds.refund(cheat) == (0, 0)
    assert ratings(ann) == pytest.approx({"blitz": 1500, "rapid": 1500})
    assert (ratings(cheat), ratings(bob)) == untouched
    assert "lost to a cheat" in ann.notes.get().text
    assert Deed.objects.values_list("by_name", "detail").first() == ("Bob", "3 games, to 1 person")


def test_backgammon_points_come_back_too(people):
    cheat, ann, _bob = people
    make_match(cheat, ann, winner=0, rated=True)
    assert ratings(ann)["match"] < 1500
    refunds.refund(cheat)
    assert ratings(ann) == pytest.approx({"match": 1500})


def test_a_refund_can_keep_to_recent_games(people):
    cheat, ann, bob = people
    old, _new = beat(cheat, ann), beat(cheat, bob)
    Seat.objects.filter(game=old).update(started_at=timezone.now() - timedelta(days=8))
    refunds.refund(cheat, since=timezone.now() - timedelta(days=7))
    assert ratings(ann)["blitz"] < 1500 == pytest.approx(ratings(bob)["blitz"])


def test_a_deleted_victim_is_passed_over(people):
    cheat, ann, _bob = people
    beat(cheat, ann)
    erase(ann)
    assert refunds.refund(cheat) == (0, 0)


@pytest.mark.parametrize("seed", range(3))
def test_a_rating_is_the_sum_of_its_changes_whenever_refunds_come(people, seed, monkeypatch):
    """Refunds land in the middle of games, too."""
    monkeypatch.setattr(refunds, "GAMES_A_TRANSACTION", 1)
    random, cheat = Random(seed), people[0]
    for _game in range(12):
        game = begin(*random.sample(people, 2))
        if random.random() < 0.5:
            refunds.refund(cheat)
        arbiter.act(game.id, Adjudicate(random.choice([0, 1, None])))
    refunds.refund(cheat)
    cheats_games = set(cheat.seats.values_list("game", flat=True))
    for victim in people[1:]:
        changes = [(seat.game_id, seat.rating_after - seat.rating) for seat in victim.seats.all()]
        kept = sum(change for game, change in changes if change > 0 or game not in cheats_games)
        assert ratings(victim)["blitz"] == pytest.approx(1500 + kept)
