"""Backgammon in the lists, on profiles and as files."""

import pytest
from asgiref.sync import async_to_sync
from pytest_django.asserts import assertContains, assertNotContains

from accounts import joining
from accounts.models import User
from games.live import arbiter, erasing
from games.models import SealedRecord
from games.rules.game import Abort
from tests.games.views.visiting import found, gather, make_link
from tests.support.cast import FOOLS_MATE, make_game
from tests.support.stored_matches import make_match

DASH = "\N{EN DASH}"


def rows(client, **query):
    return client.get("/games/", query).context["rows"]


def test_a_match_is_listed_with_its_length_and_its_score_from_either_side(client, ann, bob):
    match = make_match(ann, bob, match_length=3, rated=True)
    first, second = match.score
    assert max(match.score) == match.score[match.winner] >= 3
    (row,) = rows(client)
    assert (row["verdict"], row["details"]) == (
        f"{first}{DASH}{second}",
        "Backgammon · Match to 3 · Rated",
    )
    (row,) = rows(client, player="Bob")
    assert row["details"] == f"Backgammon · Match to 3 · {second}{DASH}{first} · Rated"
    assert (row["verdict"], row["change"][0]) == [("Lost", "\N{MINUS SIGN}"), ("Won", "+")][
        match.winner
    ]
    response = client.get("/players/Bob")
    assertContains(response, f'href="/games/{match.pk}.mat"')
    assertNotContains(response, ".pgn")


def test_a_forfeit_says_who_lost_since_the_score_does_not(client, ann, bob):
    make_match(ann, bob, winner=0)
    (row,) = rows(client)
    assert row["verdict"] == f"0{DASH}0"
    assert "Adjudicated against \u2068Bob\u2069" in row["details"]


def test_the_search_tells_matches_from_games(client, ann, bob):
    games = {"chess": make_game(bob, ann, *FOOLS_MATE), "match": make_match(bob, ann, winner=1)}
    games["void"] = make_match(ann, bob, events=2)
    arbiter.act(games["void"].pk, Abort())
    games["live"] = make_match(ann, "easy", events=2)
    for query, names in [
        ({}, "live match chess"),
        ({"kind": "backgammon"}, "live match"),
        ({"kind": "chess"}, "chess"),
        ({"result": "black"}, "chess"),
        ({"speed": "classical"}, "chess"),
        ({"result": "none"}, "void"),
    ]:
        for player in ("", "Ann"):
            assert found(client, player=player, **query) == [games[n] for n in names.split()], query
    assert found(client, player="Ann", kind="backgammon", result="won") == [games["match"]]
    assert [row["download"] for row in rows(client, result="none")] == [None]
    assertContains(client.get("/games/?kind=backgammon&speed=blitz"), "Only chess has speeds")
    assertContains(client.get("/games/?kind=backgammon&result=drawn"), "Only chess has this")


def test_a_profile_keeps_the_two_games_apart(client, ann, bob):
    make_game(ann, bob, *FOOLS_MATE, rated=True)
    for _ in range(2):
        make_match(ann, bob, rated=True, seed=1)
    won = ann.tallies.get(kind="backgammon").won
    client.force_login(bob)
    response = client.get("/players/Ann")
    context = response.context
    assert [score for *_, score in context["scores"]] == [(0, 1, 0), (won, 2 - won, 0)]
    assert [score for *_, score in context["your_scores"]] == [(1, 0, 0), (2 - won, won, 0)]
    assert context["rivals"] == [("Bob", (won, 3 - won, 0))]
    now = round(ann.ratings.get(kind="backgammon").value)
    assertContains(response, f"Backgammon rating: from 1500 to {now}.")
    assertContains(response, f"<strong>{now}</strong>")  # FIBS has no provisional ratings


def test_the_leaderboard_has_rated_accounts_but_no_rated_guests(client, ann, bob):
    guests = [joining.create_guest(name, "127.0.0.1") for name in ("Gus", "Gil")]
    assert make_match(*guests, rated=True).rated
    match = make_match(ann, bob, rated=True)
    make_game(ann, "easy", *FOOLS_MATE)
    context = client.get("/leaderboard/").context
    (board,) = context["boards"]
    assert (board["name"], len(board["rows"])) == ("Backgammon", 2)
    assert board["rows"][0]["name"] == ("Ann", "Bob")[match.winner]
    assert [(row["name"], row["games"]) for row in context["active"]] == [("Ann", 2), ("Bob", 1)]


def test_the_record_is_served_as_it_was_sealed(client, ann, bob):
    match = make_match(ann, bob)
    response = client.get(f"/games/{match.pk}.json")
    assert response.content == SealedRecord.objects.get().text.encode()
    assert response["Content-Type"] == "application/json"
    text = client.get(f"/games/{match.pk}.mat").text
    assert "1 point match" in text
    assert text.index("Ann : 0") < text.index("Bob : 0")


@pytest.mark.parametrize("extension", ["json", "mat"])
def test_a_file_that_there_is_not_says_why(client, ann, bob, extension):
    def refused(game, words, extension=extension):
        assertContains(client.get(f"/games/{game.pk}.{extension}"), words, status_code=404)

    refused(make_game(ann, bob, *FOOLS_MATE), "This is a chess game")
    match = make_match(ann, bob, events=4)
    refused(match, "This match is not over")
    refused(match, "This is a backgammon match", "pgn")
    arbiter.act(match.pk, Abort())
    refused(match, "This match was aborted")


def test_a_players_pgn_passes_over_their_matches(client, ann, bob):
    game = make_game(ann, bob, *FOOLS_MATE)
    make_match(ann, bob, winner=0)
    everything = async_to_sync(gather)(client.get("/players/Ann/games.pgn"))
    assert everything == client.get(f"/games/{game.pk}.pgn").content


def test_a_backgammon_link_leads_to_its_own_lobby(client, ann):
    seek_id = make_link(ann, "backgammon")
    assert client.get(f"/play/{seek_id}").url == f"/backgammon/#c={seek_id}"


@pytest.mark.parametrize(("name", "shown"), [("Ann", "Ann"), ('<b> "a/b"', "&lt;b&gt; &quot;a/b")])
def test_a_guests_name_is_text_and_never_passes_for_an_account(client, ann, bob, name, shown):
    guest = joining.create_guest(name, "127.0.0.1", display_only=True)
    match = make_match(guest, bob)
    for path in ("/games/", "/players/Bob"):
        response = client.get(path)
        assertContains(response, f'<bdi class="name">{shown}', count=1)
        assertContains(response, '</bdi> <span class="tag">guest</span>', count=1)
        assertNotContains(response, "/players/Ann")
    assert found(client, player="Ann") == []
    response = client.get(f"/games/{match.pk}.mat")
    assert "(guest)" in response.text
    assert response["Content-Disposition"].endswith(f'_Bob_{match.pk}.mat"')


def test_a_deleted_account_is_neither_linked_nor_called_a_guest(client, ann, bob):
    game, match = make_game(ann, bob, *FOOLS_MATE, rated=True), make_match(ann, bob, rated=True)
    erasing.erase_own(User.objects.get(pk=ann.pk))
    files = (f"/games/{game.pk}.pgn", f"/games/{match.pk}.mat")
    for path in ("/games/", "/players/Bob", f"/games/{game.pk}", f"/games/{match.pk}", *files):
        response = client.get(path)
        assertContains(response, "Deleted player")
        for absent in ("Ann ", "Ann<", "/players/Deleted", ">guest<", "(guest)"):
            assertNotContains(response, absent)
    assert client.get("/players/Ann").status_code == 404
    assertNotContains(client.get("/leaderboard/"), "Deleted player")
