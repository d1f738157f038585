from datetime import UTC, datetime

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from games.live import arbiter
from games.models import Game, Seat
from games.rules.chess.terms import TimeControl
from games.rules.game import Abort, Adjudicate
from games.views import archive
from tests.games.archive.files import imported
from tests.games.views.visiting import found
from tests.support.cast import FOOLS_MATE, make_game
from tests.support.stored_matches import make_match


def date_game(game, started_at):
    Game.objects.filter(pk=game.pk).update(started_at=started_at)
    Seat.objects.filter(game=game).update(started_at=started_at)


def test_anyone_may_look_at_an_empty_archive(client, db):
    assertContains(client.get("/games/"), "No games yet")


def test_a_players_games_are_told_from_their_side(client, ann, bob, cy):
    lost = make_game(ann, bob, *FOOLS_MATE, clock=TimeControl(90, 2), rated=True)
    make_game("easy", ann, *FOOLS_MATE)
    arbiter.act(make_game(ann, bob, seconds_per_move=20, chess960=True).pk, Abort())
    make_game(bob, cy, *FOOLS_MATE)
    response = client.get("/games/", {"player": "ANN"})
    rows = client.get("/games/", {"player": "ANN", "result": "none"}).context["rows"]
    rows += response.context["rows"]
    assert [(r["verdict"], r["opponent"]["name"], r["color"], r["details"]) for r in rows] == [
        ("Void", "Bob", "white", "The game was aborted · 20 s a move · Chess960 · Casual"),
        ("Won", "Computer (easy)", "black", "Checkmate · No clock · Casual"),
        ("Lost", "Bob", "white", "Checkmate · 1.5+2 · Bullet · Rated"),
    ]
    assert rows[2]["change"].startswith("\N{MINUS SIGN}")
    assertContains(response, f'href="/games/{lost.pk}"')
    assertContains(response, f'href="/games/{lost.pk}.pgn"')


def test_each_filter_narrows_the_list(client, ann, bob, cy):
    games = {
        "lost": make_game(ann, bob, *FOOLS_MATE, clock=TimeControl(180, 0)),
        "won": make_game(cy, ann, *FOOLS_MATE),
    }
    for name, action in {"drawn": Adjudicate(None), "void": Abort()}.items():
        games[name] = make_game(ann, bob)
        arbiter.act(games[name].pk, action)
    games["live"] = make_game(ann, cy)
    (games["file"],) = imported('[White "Ann"] [Black "Joanna"] [Date "1979.??.??"] e4 1-0', by=cy)
    date_game(games["lost"], datetime(2020, 5, 1, 23, 59, tzinfo=UTC))
    client.force_login(cy)
    for query, names in [
        ("", "live drawn won lost file"),
        ("result=white", "file"),
        ("result=black", "won lost"),
        ("result=drawn", "drawn"),
        ("result=none", "void"),
        ("speed=blitz", "lost"),
        ("since=2020-05-01&until=2020-05-01", "lost"),
        ("until=1979-12-31", "file"),
        ("source=played&until=2021-01-01", "lost"),
        ("source=mine", "file"),
        ("player=ann", "live drawn won lost"),
        ("player=ann&result=won", "won"),
        ("player=ann&result=lost", "lost"),
        ("player=ann&result=black", "won lost"),
        ("player=ann&result=white", ""),
        ("player=ann&result=none", "void"),
        ("player=ann&speed=blitz", "lost"),
        ("player=ann&since=2020-05-02&opponent=bob", "drawn"),
        ("player=ann&source=imported", "file"),
        ("player=joan&result=lost", "file"),
        ("player=%25", ""),
    ]:
        rows = client.get(f"/games/?{query}").context["rows"]
        assert [row["game"] for row in rows] == [games[name] for name in names.split()], query


def test_a_game_without_spectators_is_listed_only_once_it_is_over(client, ann, bob):
    game = make_game(ann, bob, spectating=False)
    assert found(client) == found(client, player="Ann") == []
    assertNotContains(client.get("/players/Ann"), game.pk)
    assert client.get(f"/games/{game.pk}.pgn").status_code == 403
    arbiter.act(game.pk, Adjudicate(None))
    assert found(client) == found(client, player="Ann") == [game]


@pytest.mark.parametrize("player", ["", "Ann"])
def test_pages_hold_every_game_once_though_some_began_together(
    client, ann, bob, monkeypatch, player
):
    monkeypatch.setattr(archive, "PAGE_SIZE", 2)
    games = [make_game(ann, bob, *FOOLS_MATE) for _ in range(6)]
    for game in games[1:5]:
        date_game(game, games[1].started_at)
    listed, before = [], ""
    while before is not None:
        context = client.get("/games/", {"before": before, "player": player}).context
        listed += [row["game"] for row in context["rows"]]
        before = context["older"]
    assert (len(listed), set(listed)) == (6, set(games))
    assert (listed[0], listed[-1]) == (games[-1], games[0])


@pytest.mark.parametrize("before", ["abcd1234", "\0", "-1"])
def test_a_page_after_an_unknown_game_is_not_found(client, db, before):
    assert client.get("/games/", {"before": before}).status_code == 404


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("since=soon", "Enter a valid date"),
        ("since=2020-01-02&until=2020-01-01", "before the first date"),
        ("result=won", "Name the player"),
        ("player=Ann&opponent=nobody", "Name two people"),
        ("speed=warp", "Select a valid choice"),
        ("source=mine", "Select a valid choice"),
        ("player=%00", "Null characters"),
    ],
)
def test_a_search_that_makes_no_sense_says_why(client, ann, query, message):
    assertContains(client.get(f"/games/?{query}"), message)


def test_an_imported_game_is_marked_and_its_tags_stay_text(client, db):
    imported('[Event "<i>"] [White "<b>Ann"] [Date "1979.??.??"] e4 *')
    response = client.get("/games/")
    assertContains(response, '<span class="tag imported">Imported</span> “&lt;i&gt;”')
    assertContains(response, "&lt;b&gt;Ann")
    assert response.context["rows"][0]["date"] == "1979"


@pytest.mark.parametrize("url", ["/games/", "/games/?player=Bob", "/players/Bob", "/leaderboard/"])
def test_the_number_of_queries_is_fixed(client, ann, bob, cy, url, django_assert_max_num_queries):
    client.force_login(ann)
    counts = []
    for opponents in ([ann], [ann, cy, cy]):
        for opponent in opponents:
            make_game(opponent, bob, *FOOLS_MATE, rated=True)
            make_match(opponent, bob, winner=0, rated=True)
        with django_assert_max_num_queries(20) as queries:
            client.get(url)
        counts.append(len(queries))
    assert counts[0] == counts[1]


@pytest.mark.parametrize(
    ("control", "speed"), [("10+0", "bullet"), ("0+1", "bullet"), ("0", "classical")]
)
def test_an_import_is_filed_by_a_clock_that_we_do_not_offer(client, db, control, speed):
    games = imported(f'[TimeControl "{control}"] e4 *')
    assert found(client, speed=speed) == list(games)


def test_imported_tags_are_shown_without_direction_overrides(client, db):
    (game,) = imported('[Event "A\u202eB"] [Date "C\u202eD"] [White "E\u202eF"] e4 *')
    for path in ("/games/", game.get_absolute_url()):
        response = client.get(path)
        assertContains(response, "EF")
        assertNotContains(response, "\u202e")


def test_an_imported_player_with_no_name_is_called_by_colour(client, db):
    (game,) = imported('[Black "Bob"] e4 1-0')
    names = client.get(game.get_absolute_url()).context["data"]["names"]
    assert names == {"white": "White", "black": "Bob"}
