import asyncio

from tests.support.cast import FOOLS_MATE
from tests.support.client import PASSWORD, play, start_game

BLITZ = {"initial": 60, "increment": 2}


async def test_an_extended_player_gets_moves_and_nothing_else(site):
    white, black = await site.game()
    await site.classic()
    await asyncio.sleep(0.4)  # long enough for the lists to go out
    await white.send("MoveC2S", uci="e2e4", ply=1, thinkMs=40)
    await black.until("MoveS2C")
    await white.send("PingC2S")
    heard = [await white.receive() for _packet in range(3)]
    assert [packet_type for packet_type, _data in heard] == ["MoveResultS2C", "MoveS2C", "PongS2C"]
    assert heard[0][1] == {"gameId": white.game_id, "error": None, "ply": 1}
    assert (heard[1][1]["san"], heard[1][1]["clocks"]) == ("e4", None)


async def test_a_resent_move_is_played_once_even_from_a_new_socket_after_the_end(site):
    white, black = await site.game()
    await play(white, black, *FOOLS_MATE[:3])
    assert (await white.try_move("g2g4", ply=3))["error"] is None
    assert await black.drain() == []
    await play(black, white, "d8h4")
    again = await site.extended(token=black.token)
    for fields in [{}, {"gameId": black.game_id}]:
        result = await again.try_move("d8h4", ply=4, **fields)
        assert result == {"gameId": black.game_id, "error": None, "ply": 4}


async def test_two_tabs_moving_at_once_make_one_move_and_both_see_it(site):
    white, black = await site.game()
    other_tab = await site.extended(token=white.token)
    await white.send("MoveC2S", uci="e2e4", ply=1)
    await other_tab.send("MoveC2S", uci="d2d4", ply=1)
    heard = [dict(await tab.drain()) for tab in (white, other_tab)]
    assert sorted(packets["MoveResultS2C"]["error"] is None for packets in heard) == [False, True]
    [(_type, moved)] = await black.drain()
    assert heard[0]["MoveS2C"] == heard[1]["MoveS2C"] == moved


async def test_a_negative_large_or_stale_index_is_refused(site):
    white, black = await site.game()

    async def error(index):
        await white.send("MoveC2S", committedMoveIndex=index)
        return (await white.until("MoveResultS2C"))["error"]

    assert await error(0)
    await white.send("RequestMovesC2S", x=6, y=0)
    assert len(await white.expect("MovesS2C")) == 2
    assert await error(-1)
    assert await error(2)
    await play(white, black, "e2e4", "e7e5")
    assert await error(0)
    assert await black.drain() == []


async def test_an_empty_square_and_the_side_not_to_move_have_no_moves(site):
    _white, black = await site.game()
    for x, y in [(4, 4), (4, 6)]:
        await black.send("RequestMovesC2S", x=x, y=y)
        assert await black.expect("MovesS2C") == []


async def test_nobody_can_move_in_someone_elses_game(site):
    white, _black = await site.game()
    stranger, _opponent = await site.game()
    result = await stranger.try_move("e2e4", gameId=white.game_id)
    assert "not playing" in result["error"]
    assert result["gameId"] == white.game_id
    assert await white.drain() == []


async def test_clocks_come_with_each_move_and_with_the_state(site):
    white, black = await site.game(clock=BLITZ)
    clocks = (await play(white, black, "e2e4"))["clocks"]
    assert (clocks["white"], clocks["black"], clocks["running"]) == (60_000, 60_000, None)
    assert 20_000 < clocks["moveLimit"] <= 30_000
    await play(black, white, "e7e5")
    await site.pass_time(20)
    clocks = (await play(white, black, "g1f3"))["clocks"]
    assert 35_000 < clocks["white"] <= 42_100
    assert (clocks["running"], clocks["moveLimit"]) == ("BLACK", None)
    await site.pass_time(30)
    game = await (await site.extended(token=black.token)).expect("GameS2C")
    assert game["moves"] == ["e2e4", "e7e5", "g1f3"]
    assert game["clocks"]["white"] == clocks["white"]
    assert 23_000 < game["clocks"]["black"] <= 30_100


async def test_a_flag_falls_by_itself(site):
    white, black = await site.game(maxSecondsPerMove=5)
    await play(white, black, "e2e4", "e7e5")
    ended = await black.expect("GameEndedS2C")
    assert (ended["mateKind"], ended["result"]) == ("TIMEOUT", "0-1")
    assert ended["clocks"] == {"white": 0, "black": 5000, "running": None, "moveLimit": None}
    assert "over" in (await white.try_move("g1f3"))["error"]


async def test_a_draw_offer_survives_a_reload_and_can_be_accepted(site):
    white, black = await site.game()
    await play(white, black, "e2e4", "e7e5")
    await black.send("OfferDrawC2S")
    await white.expect("DrawOfferS2C")
    await white.send("DeclineDrawC2S")
    assert (await white.expect("DrawOfferS2C"))["by"] is None
    await white.send("OfferDrawC2S")
    await white.expect("DrawOfferS2C")
    black = await site.extended(token=black.token)
    assert (await black.until("DrawOfferS2C"))["by"] == "WHITE"
    await black.send("OfferDrawC2S")
    ended = await white.expect("GameEndedS2C")
    assert (ended["reason"], ended["result"], ended["winner"]) == ("agreement", "1/2-1/2", None)


async def test_a_player_is_away_only_once_their_last_socket_goes(site):
    white, black = await site.game()
    other_tab = await site.extended(token=black.token)
    await black.close()
    assert await white.drain() == []
    await other_tab.close()
    away = await white.expect("AwayS2C")
    assert away["color"] == "BLACK"
    assert 110_000 < away["claimInMs"] <= 120_000
    await site.extended(token=black.token)
    assert (await white.expect("BackS2C"))["color"] == "BLACK"


async def test_the_opponent_claims_after_the_grace(site):
    white, black = await site.game()
    await play(white, black, "e2e4", "e7e5")
    await black.close()
    await white.send("ClaimC2S")
    assert "long enough" in (await white.until("ErrorS2C"))["message"]
    await site.pass_time(120)
    await white.send("ClaimC2S")
    ended = await white.expect("GameEndedS2C")
    assert (ended["reason"], ended["result"]) == ("abandoned", "1-0")


async def test_results_are_counted_and_an_aborted_game_is_not(site):
    white, black = await site.game()
    await white.send("ResignC2S")
    assert (await white.expect("GameEndedS2C"))["result"] == "*"
    await start_game(white, black)
    await play(white, black, *FOOLS_MATE)
    for client, expected in [(white, (0, 1, 0)), (black, (1, 0, 0))]:
        user = (await site.connect().try_login(token=client.token))["user"]
        assert (user["gamesWon"], user["gamesLost"], user["gamesDrawn"]) == expected
        assert (user["status"], user["gameId"]) == ("ONLINE", None)


async def test_a_classic_client_sees_its_name_as_it_typed_it(site):
    await (await site.classic(username="Ann", password=PASSWORD)).close()
    ann, bob = await site.classic(username="aNN", password=PASSWORD), await site.classic()
    assert ann.name == "aNN"
    assert "aNN" in [user["username"] for user in await ann.expect("UserListS2C")]
    assert (await start_game(bob, ann))["blackPlayer"]["username"] == "aNN"
    await bob.send("SpectateGameC2S", gameId=bob.game_id)
    assert (await bob.expect("GameS2C"))["blackPlayer"]["username"] == "Ann"
