from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from accounts import joining
from accounts.models import User
from games.archive import standings
from games.live import arbiter
from games.models import Rating
from games.rules.chess.terms import TimeControl
from games.rules.game import Abort, Adjudicate
from games.views.profile_graph import plot
from tests.support.cast import FOOLS_MATE, make_game

BLITZ = {"clock": TimeControl(180, 0), "rated": True}


def rate(user, value, games, deviation=60, idle=timedelta()):
    Rating.objects.create(
        user=user,
        kind="chess",
        pool="blitz",
        value=value,
        games=games,
        deviation=deviation,
        volatility=0.09,
        rated_at=timezone.now() - idle,
    )


@pytest.mark.parametrize("name", ["visitor", "nobody", "%00"])
@pytest.mark.parametrize("suffix", ["", "/games.pgn"])
def test_only_accounts_have_profiles(client, db, name, suffix):
    joining.create_guest("visitor", "127.0.0.1")
    assert client.get(f"/players/{name}{suffix}").status_code == 404


def test_a_name_may_look_like_a_file(client, db):
    User.objects.create_user("a+b.pgn")
    assertContains(client.get("/players/A+B.pgn"), 'href="/?challenge=a%2Bb.pgn"')


def test_one_cannot_challenge_oneself(client, ann):
    client.force_login(ann)
    assertNotContains(client.get("/players/Ann"), "?challenge=")


def test_results_and_head_to_head_count_games_with_a_result(client, ann, bob, cy):
    make_game(ann, bob, *FOOLS_MATE)
    make_game(ann, bob, *FOOLS_MATE)
    arbiter.act(make_game(bob, ann).pk, Adjudicate(None))
    arbiter.act(make_game(bob, ann).pk, Abort())
    make_game(cy, ann, *FOOLS_MATE)
    make_game("easy", ann, *FOOLS_MATE)
    client.force_login(bob)
    context = client.get("/players/Ann").context
    assert context["scores"] == [("chess", "Chess", (2, 2, 1))]
    assert context["your_scores"] == [("chess", "Chess", (2, 0, 1))]
    assert context["rivals"] == [("Bob", (0, 2, 1)), ("Cy", (1, 0, 0))]


def test_the_graph_follows_one_speed_from_its_first_rating(client, ann, bob):
    make_game(ann, bob, *FOOLS_MATE, **BLITZ)
    make_game(bob, ann, *FOOLS_MATE, rated=True)
    make_game(bob, ann, *FOOLS_MATE, clock=BLITZ["clock"])
    make_game(ann, bob, *FOOLS_MATE, **BLITZ)
    now = round(ann.ratings.get(pool="blitz").value)
    assertContains(client.get("/players/Ann"), f"Blitz rating: from 1500 to {now}.")
    graph = client.get("/players/Ann", {"rating": "classical"}).context["graph"]
    assert (graph["games"], graph["low"]) == (1, 1500)


def test_a_level_graph_lies_between_its_rules():
    graph = plot([(timezone.now(), 1500.0)] * 2)
    assert graph["points"] == "0.00,50.00 100.00,50.00"


def test_an_idle_rating_becomes_provisional_again(client, ann, bob):
    rate(ann, 1700, 50)
    rate(bob, 1700, 50, idle=timedelta(days=900))
    assertNotContains(client.get("/players/Ann"), "provisional")
    assertContains(client.get("/players/Bob"), '1700<span class="provisional"')


def board(client):
    (blitz,) = client.get("/leaderboard/").context["boards"]
    return [(row["rank"], row["name"]) for row in blitz["rows"]]


def test_the_leaderboard_lists_a_club_from_its_first_game(client, ann, bob):
    assertContains(client.get("/leaderboard/"), "The top spot is free")
    make_game(ann, bob, *FOOLS_MATE, **BLITZ)
    assert board(client) == [(None, "Bob"), (None, "Ann")]


def test_a_few_games_earn_a_rank_and_one_lucky_win_does_not(client, ann, bob, cy):
    rate(ann, 1400, 80)
    rate(bob, 1900, 1, deviation=300)
    rate(cy, 1600, 5, deviation=200)
    assert board(client) == [(1, "Cy"), (2, "Ann"), (None, "Bob")]


def test_the_leaderboard_makes_the_same_queries_however_full_it_is(
    client, ann, bob, django_assert_num_queries, monkeypatch
):
    monkeypatch.setattr(standings, "LEADERS", 1)
    rate(bob, 1900, 1)
    with CaptureQueriesContext(connection) as short:
        assert board(client) == [(None, "Bob")]
    count = len(short)
    rate(ann, 1400, 80)
    with django_assert_num_queries(count):
        assert board(client) == [(1, "Ann")]


def test_guests_and_the_banned_are_on_no_board(client, ann, bob):
    make_game(ann, bob, *FOOLS_MATE, **BLITZ)
    make_game(ann, joining.create_guest("visitor", "127.0.0.1"), *FOOLS_MATE)
    User.objects.filter(pk=bob.pk).update(is_active=False)
    assert board(client) == [(None, "Ann")]
    assert [row["name"] for row in client.get("/leaderboard/").context["active"]] == ["Ann"]
