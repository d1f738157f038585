import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from pytest_django.asserts import assertContains, assertNotContains

from games.live import arbiter, journal, records
from games.live.matches import secrets
from games.models import Game
from games.rules.backgammon.events import Revealed
from games.rules.backgammon.match import Match
from games.rules.game import Abort, Adjudicate
from tests.support.cast import make_game
from tests.support.school import make_class, make_pupil
from tests.support.stored_matches import make_match

PAGE_AND_NEWS = pytest.mark.parametrize("suffix", ["", "/events"])


def news(client, game, after=0):
    return client.get(f"/games/{game.pk}/events", {"after": after}).json()


def test_a_finished_match_comes_with_its_page(client, ann, bob):
    game = make_match(ann, bob, rated=True)
    client.force_login(bob)
    response = client.get(f"/games/{game.pk}")
    data = response.context["data"]
    record = client.get(f"/games/{game.pk}.json").json()
    assert json.loads(json.dumps([data["header"], data["events"]])) == [
        record["header"],
        record["events"],
    ]
    assert (data["seat"], data["ending"]["aborted"]) == (1, None)
    winner = data["ending"]["ratings"][game.winner]
    assert winner["after"] > winner["before"] == 1500
    assertNotContains(response, 'data-action="roll"')


def test_only_a_player_of_a_live_match_has_its_controls(client, ann, bob, cy):
    url = f"/games/{make_match(ann, bob, events=4).pk}"
    client.force_login(cy)
    assertNotContains(client.get(url), 'data-action="roll"')
    client.force_login(ann)
    assertContains(client.get(url), 'data-action="roll"')


def test_a_watcher_gets_only_what_is_new_and_no_poll_replays_the_match(
    client, ann, bob, monkeypatch
):
    game = make_match(ann, bob, events=12, match_length=7)
    first = news(client, game, after=10)
    assert [event["n"] for event in first["events"]] == [11, 12]
    assert first["ending"] is None
    assert first["clocks"]["left"] == [840, 840]
    arbiter.act(game.pk, Adjudicate(0))

    replayed, after = [], Match.after
    monkeypatch.setattr(Match, "after", lambda *given: replayed.append(given[1].n) or after(*given))
    for _poll in range(3):
        assert [event["type"] for event in news(client, game, after=12)["events"]] == ["forfeit"]
    assert replayed == [13]


def test_an_aborted_match_says_why(client, ann, bob):
    game = make_match(ann, bob, events=6)
    arbiter.act(game.pk, Abort())
    assert news(client, game)["ending"]["aborted"] == "aborted"
    assert len(client.get(f"/games/{game.pk}").context["data"]["events"]) == 6


@PAGE_AND_NEWS
def test_no_secret_of_the_dice_is_given_out(client, ann, suffix):
    game = make_match(ann, "easy", events=0)
    salt = game.terms["salt"]
    link = secrets.bot_chain(salt).link(1)
    state = records.load(game.pk).state
    pending = records.make_row(game.pk, 1, 0, [Revealed(1, link)], state)
    assert journal.append([pending]) == [True]
    assert records.load(game.pk).state.entropy[1] == link

    client.force_login(ann)
    response = client.get(f"/games/{game.pk}{suffix}")
    for secret in (salt, link, secrets.server_chain(salt).link(1)):
        assertNotContains(response, secret)


@PAGE_AND_NEWS
def test_a_live_match_without_spectators_is_for_its_players_only(client, ann, bob, suffix):
    game = make_match(ann, bob, events=4)
    Game.objects.update(spectating=False)
    assert client.get(f"/games/{game.pk}{suffix}").status_code == 403
    client.force_login(bob)
    assert client.get(f"/games/{game.pk}{suffix}").status_code == 200


@pytest.mark.parametrize("after", ["-1", "x", "", "1.5", "9" * 5000])
def test_a_bad_event_number_is_refused(client, ann, bob, after):
    game = make_match(ann, bob, events=2)
    assert client.get(f"/games/{game.pk}/events", {"after": after}).status_code == 400


def test_a_chess_game_has_no_events_to_poll(client, ann, bob):
    assert client.get(f"/games/{make_game(ann, bob).pk}/events").status_code == 404


@PAGE_AND_NEWS
def test_the_number_of_queries_does_not_grow_with_the_match(client, ann, bob, suffix):
    counts = []
    for game in (make_match(ann, bob, winner=0), make_match(ann, bob)):
        client.get("/games/")
        with CaptureQueriesContext(connection) as queries:
            client.get(f"/games/{game.pk}{suffix}")
        counts.append(len(queries))
    assert counts[0] == counts[1]


@pytest.mark.parametrize("make", [make_game, make_match])
def test_a_player_can_report_their_opponent_and_not_themselves(client, ann, bob, make):
    game = make(ann, bob)
    client.force_login(ann)
    response = client.get(f"/games/{game.pk}")
    assertContains(response, f"/report/{bob.pk}/?game={game.pk}")
    assertNotContains(response, f"/report/{ann.pk}/")


@PAGE_AND_NEWS
@pytest.mark.parametrize("live", [True, False])
def test_a_match_between_pupils_is_not_there_for_a_stranger(client, db, suffix, live):
    classroom = make_class()
    first, second = make_pupil(classroom), make_pupil(classroom)
    game = make_match(first, second, **{"events": 4} if live else {"winner": 0})
    assert client.get(f"/games/{game.pk}{suffix}").status_code == 404
    client.force_login(first)
    assert client.get(f"/games/{game.pk}{suffix}").status_code == 200
