import pytest
from pytest_django.asserts import assertContains, assertRedirects

from games.live import arbiter
from games.models import Seat
from games.rules.chess.actions import Abort
from games.rules.chess.terms import TimeControl
from games.views import archive
from tests.support.cast import FOOLS_MATE, make_game


def test_it_needs_a_sign_in(client, db):
    assertRedirects(client.get("/games/"), "/accounts/login/?next=/games/")


def test_a_newcomer_is_told_that_there_is_nothing_yet(client, ann):
    client.force_login(ann)
    assertContains(client.get("/games/"), "No games yet")


def test_it_lists_ones_own_finished_games_newest_first(client, ann, bob, cy):
    lost = make_game(ann, bob, *FOOLS_MATE, clock=TimeControl(90, 2))
    make_game(cy, ann, *FOOLS_MATE)
    arbiter.act(make_game(ann, bob, seconds_per_move=20, chess960=True).pk, Abort())
    make_game(bob, cy, *FOOLS_MATE)
    make_game(ann, bob)
    client.force_login(ann)
    response = client.get("/games/")
    fields = ("verdict", "opponent", "color", "terms")
    assert [tuple(row[field] for field in fields) for row in response.context["rows"]] == [
        ("Void", "Bob", "white", "20 s a move · Chess960"),
        ("Won", "Cy", "black", "No clock"),
        ("Lost", "Bob", "white", "1.5+2"),
    ]
    assertContains(response, f'href="/games/{lost.pk}"')
    assertContains(response, f'href="/games/{lost.pk}.pgn"')


def test_pages_hold_every_game_once_though_some_began_together(client, ann, bob, monkeypatch):
    monkeypatch.setattr(archive, "PAGE_SIZE", 2)
    games = [make_game(ann, bob, *FOOLS_MATE) for _ in range(6)]
    Seat.objects.filter(game__in=games[1:5]).update(started_at=games[1].started_at)
    client.force_login(ann)
    pages, before = [], ""
    while before is not None:
        context = client.get("/games/", {"before": before}).context
        pages.append([row["game"] for row in context["rows"]])
        before = context["older"]
    assert pages == [games[:3:-1], games[3:1:-1], games[1::-1]]


@pytest.mark.parametrize("before", ["abcd1234", "\0", "-1"])
def test_a_page_after_an_unknown_game_is_not_found(client, ann, before):
    client.force_login(ann)
    assert client.get("/games/", {"before": before}).status_code == 404


@pytest.mark.parametrize("games", [1, 8])
def test_the_number_of_queries_is_fixed(client, ann, bob, games, django_assert_num_queries):
    for _ in range(games):
        make_game(ann, bob, *FOOLS_MATE)
    client.force_login(ann)
    with django_assert_num_queries(4):
        client.get("/games/")
