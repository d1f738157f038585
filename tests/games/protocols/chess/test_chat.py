from datetime import timedelta

import pytest

from games.live import chat
from tests.support.client import start_game


@pytest.fixture
def unhurried(monkeypatch):
    monkeypatch.setattr(chat, "PACE_WINDOW", timedelta())


async def say(client, text):
    """The refusal, if there is one."""
    await client.send("ChatC2S", text=text)
    errors = [data["message"] for kind, data in await client.drain() if kind == "ErrorS2C"]
    return errors[0] if errors else None


async def heard(client):
    return [data["text"] for kind, data in await client.drain() if kind == "ChatS2C"]


async def watch(client, game_id):
    await client.send("SpectateGameC2S", gameId=game_id)
    await client.until("GameS2C")
    return client


async def test_players_and_spectators_hear_only_their_own_room(site):
    white, black = await site.game()
    first, second = [await watch(await site.extended(), white.game_id) for _one in range(2)]
    await say(white, "Good luck")
    await say(first, "Play e4")
    assert await heard(black) == ["Good luck"]
    assert await heard(second) == ["Play e4"]
    late = await watch(await site.extended(), white.game_id)
    history = await late.until("ChatHistoryS2C")
    assert (history["room"], [line["text"] for line in history["lines"]]) == (
        "SPECTATORS",
        ["Play e4"],
    )


async def test_chat_goes_on_after_the_game_and_survives_a_reload(site):
    white, black = await site.game()
    await white.send("ResignC2S")
    await say(white, "gg")
    line = await black.until("ChatS2C")
    assert (line["username"], line["room"], line["gameId"]) == (
        white.name,
        "PLAYERS",
        white.game_id,
    )
    black = await watch(await site.extended(token=black.token), white.game_id)
    assert (await black.until("ChatHistoryS2C"))["lines"][0]["text"] == "gg"
    await say(black, "wp")
    assert await heard(white) == ["wp"]


async def test_a_new_game_or_leaving_ends_the_old_conversation(site):
    white, black = await site.game()
    spectator = await watch(await site.extended(), white.game_id)
    await spectator.send("LeaveGameC2S")
    assert "not in" in await say(spectator, "Hello?")
    await white.send("ResignC2S")
    await black.until("GameEndedS2C")
    await start_game(black, await site.extended())
    await say(white, "Come back")
    assert await heard(black) == []


async def test_nobody_without_a_name_can_speak_and_a_classic_client_hears_nothing(site):
    white, black = await site.extended(), await site.classic()
    await start_game(white, black)
    nobody = await watch(await site.extended(watchOnly=True), white.game_id)
    assert "Log in" in await say(nobody, "Boo")
    await say(white, "Hello")
    assert await black.drain() == []


async def test_a_line_is_one_line_of_text_within_the_limit(site):
    white, black = await site.game()
    assert "140 characters" in await say(white, "x" * 141)
    assert "empty" in await say(white, " \0\n\u200b")
    await say(white, "<b>é</b>\n\0\u202e 👩‍🏫")
    await say(white, "x" * 140)
    assert await heard(black) == ["<b>é</b> 👩‍🏫", "x" * 140]


async def test_repeats_and_floods_are_refused(site):
    white, black = await site.game()
    await say(white, "0")
    assert "just said" in await say(white, "0\u200b")
    refusals = [await say(white, str(number)) for number in range(1, 7)]
    assert [refusal is None for refusal in refusals] == [True] * 4 + [False] * 2
    assert len(await heard(black)) == chat.PACE_LINES


async def test_a_monologue_stops_until_it_is_answered(site, unhurried):
    white, black = await site.game()
    for number in range(chat.MAX_UNANSWERED):
        assert await say(white, str(number)) is None
    assert "answer" in await say(white, "Well?")
    await say(black, "Yes?")
    assert await say(white, "Well?") is None
