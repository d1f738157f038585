import pytest

from games.models import Rating
from tests.support.cast import FOOLS_MATE
from tests.support.client import play, start_game

RATED = {"rated": True, "clock": {"initial": 180, "increment": 2}}
TO_A_BARE_KING = """
    g1f3 g7g5 f3g5 e7e6 g5e6 f8a3 b2a3 d8g5 e6c7 e8d8 c7a8 g5g3 f2g3 b7b6 a8b6 d7d5 b6d5 g8f6
    d5f6 h8e8 f6e8 f7f6 e8f6 c8h3 f6h7 b8c6 g2h3 c6b4 a3b4 a7a5 b4a5 d8c8
"""


@pytest.fixture
async def pair(site):
    return await site.account(), await site.account()


async def test_a_rated_game_changes_both_ratings_of_its_speed_and_says_so(site, pair):
    white, black = pair
    await start_game(white, black, **RATED)
    await play(white, black, *FOOLS_MATE)
    changes = {"white": {"before": 1500, "after": 1259}, "black": {"before": 1500, "after": 1741}}
    assert (await white.expect("GameEndedS2C"))["ratings"] == changes
    first_id = white.game_id

    game = await start_game(black, white, **RATED)
    assert (game["whiteRating"]["value"], game["blackRating"]["value"]) == (1741, 1259)
    await black.send("AbortC2S")
    assert (await black.until("GameEndedS2C", lambda e: e["result"] == "*"))["ratings"] is None
    game = await start_game(black, white, clock={"initial": 60, "increment": 0})
    assert game["whiteRating"]["value"] == 1500
    stored = await site.database(list, Rating.objects.values_list("pool", "games"))
    assert stored == [("blitz", 1)] * 2

    site.worker.tables.close_all()
    late = await site.extended()
    await late.send("SpectateGameC2S", gameId=first_id)
    assert (await late.until("GameEndedS2C"))["ratings"] == changes


async def test_a_flag_against_a_bare_king_is_rated_as_a_draw(site, pair):
    white, black = pair
    await start_game(white, black, **RATED)
    await play(white, black, *TO_A_BARE_KING.split())
    await site.pass_time(600)
    ended = await white.expect("GameEndedS2C")
    assert (ended["result"], ended["reason"]) == ("1/2-1/2", "timeout_vs_insufficient_material")
    assert ended["ratings"]["white"] == {"before": 1500, "after": 1500}
    assert (await site.connect().try_login(token=white.token))["user"]["gamesDrawn"] == 1


async def test_games_with_a_guest_or_the_computer_or_from_a_position_are_casual(site, pair):
    fen = "4k3/4p3/8/8/8/8/4P3/4K3 w - - 0 1"
    assert not (await start_game(*pair, initialFen=fen, **RATED))["rated"]
    game = await start_game(await site.account(), await site.extended(), **RATED)
    assert (game["rated"], game["blackRating"]) == (False, None)
    alone = await site.account()
    await alone.send("CreateGameC2S", cpuOpponent=True, ownColor="WHITE", **RATED)
    game = await alone.until("GameS2C")
    assert (game["rated"], game["blackPlayer"], game["difficulty"]) == (False, None, "MEDIUM")


async def test_a_rated_game_has_no_takebacks(pair):
    white, black = pair
    await start_game(white, black, **RATED)
    await play(white, black, "e2e4")
    await white.send("OfferTakebackC2S")
    assert "rated" in (await white.expect("ErrorS2C"))["message"]
    assert await black.drain() == []
