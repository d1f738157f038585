import asyncio
from random import Random

from games.live.visit import ANNOUNCED_SPECTATORS
from tests.support.cast import FOOLS_MATE
from tests.support.client import play, start_game
from tests.support.random_games import random_game


async def watch(site, player):
    spectator = await site.extended()
    await spectator.send("SpectateGameC2S", gameId=player.game_id)
    await spectator.expect("JoinGameS2C")
    spectator.game = await spectator.expect("GameS2C")
    return spectator


async def error(client, game_id):
    await client.send("SpectateGameC2S", gameId=game_id)
    return (await client.expect("ErrorS2C"))["message"]


async def test_a_private_or_unknown_game_cannot_be_watched_nor_any_while_playing(site):
    private, _black = await site.game(spectatingEnabled=False)
    public, _black = await site.game()
    idle = await site.extended()
    assert [game["id"] for game in await idle.expect("GamesS2C")] == [public.game_id]
    assert "not open" in await error(idle, private.game_id)
    assert "no such game" in await error(idle, "Missing1")
    assert "while you are playing" in await error(private, public.game_id)


async def test_a_spectator_cannot_move_or_resign(site):
    white, _black = await site.game()
    spectator = await watch(site, white)
    assert (await spectator.try_move("e2e4"))["error"]
    await spectator.send("ResignC2S")
    await spectator.expect("ErrorS2C")
    assert [packet_type for packet_type, _data in await white.drain()] == ["UserJoinedS2C"]


async def test_a_finished_game_gives_its_state_and_its_end(site):
    white, black = await site.game(spectatingEnabled=False)
    await play(white, black, *FOOLS_MATE)
    late = await site.extended()
    await late.send("SpectateGameC2S", gameId=white.game_id)
    assert (await late.expect("GameS2C"))["moves"] == list(FOOLS_MATE)
    assert (await late.expect("GameEndedS2C"))["winner"]["gamesWon"] == 1


async def test_parting_words_stay_on_their_own_side_of_the_rope(site):
    white, black = await site.game()
    staying, leaving = await watch(site, white), await watch(site, white)
    await leaving.send("LeaveGameC2S", reason="Play Nf3!")
    assert (await staying.until("UserLeftS2C"))["reason"] == "Play Nf3!"
    assert (await black.until("UserLeftS2C"))["reason"] is None
    await white.send("LeaveGameC2S", reason="x" * 1000)
    assert (await black.expect("UserLeftS2C"))["reason"] == "x" * 140
    assert (await staying.expect("UserLeftS2C"))["reason"] is None
    assert "GameEndedS2C" not in dict(await leaving.drain())


async def test_parting_words_cannot_be_used_to_get_round_the_chats_limits(site):
    white, _black = await site.game()
    staying, pest = await watch(site, white), await site.extended()
    for _visit in range(3):
        await pest.send("SpectateGameC2S", gameId=white.game_id)
        await pest.send("LeaveGameC2S", reason="Boo")
    reasons = [(await staying.until("UserLeftS2C"))["reason"] for _visit in range(3)]
    assert reasons == ["Boo", None, None]


async def test_a_spectator_is_listed_as_one_until_the_game_ends(site):
    white, _black = await site.game()
    spectator = await watch(site, white)

    def listed_as(status):
        return lambda users: (
            (spectator.name, status) in [(u["username"], u["status"]) for u in users]
        )

    await spectator.until("UserListS2C", listed_as("SPECTATING"))
    await white.send("ResignC2S")
    await spectator.until("UserListS2C", listed_as("ONLINE"))


async def test_only_the_first_spectators_are_announced(site):
    white, _black = await site.game()
    for _spectator in range(ANNOUNCED_SPECTATORS + 2):
        await watch(site, white)
    assert len(await white.drain()) == ANNOUNCED_SPECTATORS


async def test_a_spectator_who_starts_a_game_stops_watching(site):
    white, black = await site.game()
    spectator = await watch(site, white)
    await start_game(spectator, await site.extended())
    await white.until("UserLeftS2C")
    await play(white, black, "e2e4")
    assert await spectator.drain() == []


async def test_nobody_may_watch_unlisted_and_do_no_more(site):
    white, black = await site.game()
    nobody = await site.extended(watchOnly=True)
    assert len(await nobody.expect("UserListS2C")) == 2
    await nobody.send("SpectateGameC2S", gameId=white.game_id)
    await nobody.until("GameS2C")
    assert await white.drain() == []
    await play(white, black, "e2e4")
    assert (await nobody.expect("MoveS2C"))["san"] == "e4"
    await nobody.send("CreateGameC2S", requestedOpponent=white.name)
    assert "Log in" in (await nobody.expect("CreateGameResultS2C"))["error"]


async def test_fifty_spectators_joining_a_fast_game_miss_and_repeat_no_move(site):
    white, black = await site.game()
    ucis = [move.uci() for move in random_game(Random(2), 100).move_stack]
    playing = asyncio.create_task(play(white, black, *ucis))
    spectators = [await watch(site, white) for _spectator in range(50)]
    await playing
    assert any(0 < len(spectator.game["moves"]) < len(ucis) for spectator in spectators)
    for spectator in spectators:
        heard = [data["uci"] for kind, data in await spectator.drain() if kind == "MoveS2C"]
        assert spectator.game["moves"] + heard == ucis


async def test_a_spectator_with_two_tabs_comes_and_goes_once(site):
    white, _black = await site.game()
    tab = await watch(site, white)
    other_tab = await site.extended(token=tab.token)
    await other_tab.send("SpectateGameC2S", gameId=white.game_id)
    await other_tab.until("GameS2C")
    await tab.close()
    assert [packet_type for packet_type, _data in await white.drain()] == ["UserJoinedS2C"]
    await other_tab.close()
    assert (await white.expect("UserLeftS2C"))["user"]["status"] == "OFFLINE"


async def test_looking_at_a_finished_game_never_mixes_it_with_a_live_one(site):
    old, _opponent = await site.game()
    await old.send("ResignC2S")
    white, black = await site.classic(), await site.extended()
    await start_game(white, black)
    await white.send("SpectateGameC2S", gameId=old.game_id)
    assert "while you are playing" in (await white.expect("CreateGameResultS2C"))["error"]
    spectator = await watch(site, white)
    await spectator.send("SpectateGameC2S", gameId=old.game_id)
    await spectator.until("GameEndedS2C")
    await play(white, black, "e2e4")
    assert await spectator.drain() == []
