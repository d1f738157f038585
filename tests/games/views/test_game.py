import pytest
from pytest_django.asserts import assertContains, assertNotContains

from accounts.models import User
from games.rules.chess.events import Reason
from games.views import game_phrases
from tests.support.cast import FOOLS_MATE, make_game

PAGE_AND_PGN = pytest.mark.parametrize("suffix", ["", ".pgn"])


def test_a_finished_game_comes_with_its_page(client, ann, bob):
    game = make_game(ann, bob, *FOOLS_MATE)
    data = client.get(f"/games/{game.pk}").context["data"]
    assert data["state"]["moves"] == list(FOOLS_MATE)
    assert (data["ending"]["result"], data["ending"]["reason"]) == ("0-1", "checkmate")
    assert data["color"] is None


def test_a_player_is_told_their_colour_and_logs_in_as_themselves(client, ann, bob):
    game = make_game(ann, bob, "e2e4")
    client.force_login(bob)
    response = client.get(f"/games/{game.pk}")
    assert response.context["data"]["color"] == "black"
    assert response.context["data"]["ending"] is None
    assertContains(response, 'data-login="session"')


def test_someone_playing_elsewhere_stays_logged_in_while_watching(client, ann, bob, cy):
    game = make_game(ann, bob)
    own = make_game(cy, User.objects.create_user("Di"))
    client.force_login(cy)
    response = client.get(f"/games/{game.pk}")
    assertContains(response, 'data-login="session"')
    assert response.context["data"]["playsElsewhere"]
    assertContains(response, f'href="/games/{own.pk}"')


def test_only_a_spectator_has_a_chat_in_a_game_against_the_computer(client, ann):
    url = f"/games/{make_game(ann, 'hard').pk}"
    assertContains(client.get(url), 'id="chat"')
    client.force_login(ann)
    response = client.get(url)
    assertNotContains(response, 'id="chat"')
    assert response.context["data"]["names"] == {"white": "Ann", "black": "Computer (hard)"}


@PAGE_AND_PGN
def test_a_live_game_without_spectators_is_for_its_players_only(client, ann, bob, cy, suffix):
    url = f"/games/{make_game(ann, bob, 'e2e4', spectating=False).pk}{suffix}"
    assertContains(client.get(url), "no spectators", status_code=403)
    client.force_login(cy)
    assert client.get(url).status_code == 403
    client.force_login(bob)
    assert client.get(url).status_code == 200


@PAGE_AND_PGN
def test_a_game_without_spectators_is_public_once_over(client, ann, bob, suffix):
    game = make_game(ann, bob, *FOOLS_MATE, spectating=False)
    assert client.get(f"/games/{game.pk}{suffix}").status_code == 200


@PAGE_AND_PGN
@pytest.mark.parametrize("game_id", ["abcd1234", "short", "abcd123%00", "abcd1234%0A"])
def test_an_unknown_game_is_not_found(client, db, game_id, suffix):
    assertContains(client.get(f"/games/{game_id}{suffix}"), "Page not found", status_code=404)


def test_the_pgn_is_a_download_that_links_back(client, ann, bob):
    game = make_game(ann, bob, *FOOLS_MATE)
    response = client.get(f"/games/{game.pk}.pgn")
    assert response["Content-Disposition"].endswith(f'_Ann_Bob_{game.pk}.pgn"')
    assertContains(response, f'[Site "http://testserver/games/{game.pk}"]')
    assertContains(response, "1. f3 e5 2. g4 Qh4# 0-1")


def test_names_stay_text(client, ann, bob):
    game = make_game(ann, bob, *FOOLS_MATE)
    User.objects.filter(pk=bob.pk).update(name='</script><i x="é">')
    client.force_login(ann)
    for url in (f"/games/{game.pk}", "/games/"):
        response = client.get(url)
        assertContains(response, "&lt;i x=")
        assertNotContains(response, "<i x=")
    response = client.get(f"/games/{game.pk}.pgn")
    assertContains(response, r'[Black "</script><i x=\"é\">"]')
    assert not set('<>"') & set(response["Content-Disposition"])


def test_the_number_of_queries_does_not_grow_with_the_game(
    client, ann, bob, django_assert_max_num_queries
):
    pawn_moves = [
        f"{file}{ranks[0]}{file}{ranks[1]}" for file in "abcdefgh" for ranks in ("24", "75")
    ]
    game = make_game(ann, bob, *pawn_moves)
    client.force_login(ann)
    with django_assert_max_num_queries(16):
        assert client.get(f"/games/{game.pk}").status_code == 200


def test_every_ending_has_words():
    assert {f"reason_{reason}" for reason in Reason} <= set(game_phrases.GAME)
