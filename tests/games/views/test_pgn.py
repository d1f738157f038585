import io

import chess.pgn
from asgiref.sync import async_to_sync

from games.archive import exporting
from games.live import arbiter, records
from games.rules.chess import actions
from games.rules.chess.terms import TimeControl
from tests.support.cast import FOOLS_MATE, make_game


def download(client, game):
    return chess.pgn.read_game(io.StringIO(client.get(f"/games/{game.pk}.pgn").text))


def test_a_rated_game_has_ratings_and_their_changes(client, ann, bob):
    game = make_game(ann, bob, *FOOLS_MATE, clock=TimeControl(180, 2), rated=True)
    read = download(client, game)
    gain = round(bob.ratings.get().value) - 1500
    assert (read.headers["Event"], read.headers["BlackElo"]) == (
        "Rated blitz game at chesssite",
        "1500",
    )
    assert read.headers["WhiteRatingDiff"] == f"-{gain}"
    assert read.headers["BlackRatingDiff"] == f"+{gain}"
    assert read.next().clock() == 180


def test_a_game_against_the_computer_names_its_level_and_no_rating(client, ann):
    tags = download(client, make_game(ann, "hard", *FOOLS_MATE)).headers
    assert (tags["Black"], tags["BlackType"]) == ("Computer (hard)", "program")
    assert (tags["Event"], tags.get("WhiteElo")) == ("Casual game at chesssite", None)


def test_a_move_taken_back_is_left_out(client, ann, bob):
    game = make_game(ann, bob, "e2e4", "e7e5", "d1h5")
    for action in (
        actions.OfferTakeback(0),
        actions.AnswerTakeback(1, True),
        actions.Play(0, "g1f3"),
    ):
        arbiter.act(game.pk, action)
    assert records.load(game.pk).state.ply == 3
    assert str(download(client, game).mainline()) == "1. e4 e5 2. Nf3"


def test_a_players_games_stream_in_chunks_with_no_query_per_game(
    client, ann, bob, cy, monkeypatch, django_assert_num_queries
):
    monkeypatch.setattr(exporting, "GAMES_A_CHUNK", 4)
    games = [make_game(ann, bob, *FOOLS_MATE) for _ in range(6)]
    make_game(bob, cy, *FOOLS_MATE)
    make_game(ann, bob, "e2e4")
    response = client.get("/players/Ann/games.pgn")
    assert response.is_async

    async def gather():
        return [chunk.decode() async for chunk in response.streaming_content]

    with django_assert_num_queries(12):
        chunks = async_to_sync(gather)()
    assert len(chunks) == 2
    assert "".join(chunks) == "".join(client.get(f"/games/{g.pk}.pgn").text for g in games[::-1])
