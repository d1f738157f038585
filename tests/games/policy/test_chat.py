"""Who is heard: in lines, history and farewells."""

import pytest

from accounts import moderation
from tests.games.policy.asking import answers, error
from tests.support.client import start_game
from tests.support.school import set_policy


async def heard(client):
    """The words in whatever has come."""
    words = []
    for packet, data in await client.drain():
        if packet == "ChatHistoryS2C":
            words += [line["text"] for line in data["lines"]]
        elif packet in ("ChatS2C", "UserLeftS2C"):
            words.append(data.get("text") or data.get("reason"))
    return [each for each in words if each]


async def watch(game_id, *clients):
    """Returns the history that the last is given."""
    for client in clients:
        await client.send("SpectateGameC2S", gameId=game_id)
        await client.until("GameS2C")
    # The history is read after the answer, on the thread that this refusal must wait for.
    await clients[-1].send("SpectateGameC2S", gameId="00000000")
    return await heard(clients[-1])


async def say(client, text):
    return await error(client, "ChatC2S", text=text)


@pytest.mark.parametrize(
    ("child", "adult"), [("pupil", "teacher"), ("pupil", "staff"), ("open pupil", "member")]
)
async def test_as_a_child_try_every_chat(cast, child, adult):
    pupil, grown_up = await cast.chess(child, adult)
    await start_game(pupil, grown_up)
    assert await say(pupil, "from the child") == "Chat is off for your class."
    assert await say(grown_up, "to the player") is None
    await answers(grown_up, "LeaveGameC2S", reason="a player's farewell")
    assert await heard(pupil) == []
    assert await watch(pupil.game_id, *await cast.chess(child)) == []
    assert await watch(pupil.game_id, *await cast.chess(adult)) == ["to the player"]

    await start_game(pupil, grown_up)
    await answers(pupil, "LeaveGameC2S", reason="the child's farewell")
    assert await heard(grown_up) == []

    public, _opponent = await cast.site.game()
    [watcher] = await cast.chess(child, watchOnly=True)
    await watch(public.game_id, grown_up)
    await say(grown_up, "before")
    assert await watch(public.game_id, pupil) == await watch(public.game_id, watcher) == []
    assert await say(pupil, "from the child")
    await say(grown_up, "to the spectator")
    await answers(grown_up, "LeaveGameC2S", reason="a spectator's farewell")
    assert await heard(pupil) == await heard(watcher) == []
    await watch(public.game_id, grown_up)
    await answers(pupil, "LeaveGameC2S", reason="the child's farewell")
    assert await heard(grown_up) == []

    await cast.change(moderation.warn, cast.users[child], reason="Play nicely")
    assert "Play nicely" in (await pupil.until("NoticeS2C"))["message"]


async def test_a_class_with_chat_talks_only_within_its_circle(cast):
    public, _opponent = await cast.site.game()
    pupil, classmate, member = await cast.chess("pupil", "classmate", "member")
    await watch(public.game_id, pupil, classmate, member)
    await cast.switch_class(chat=True)
    assert await say(pupil, "ours") is None
    assert await heard(member) == []
    assert await say(member, "theirs") is None
    assert await heard(classmate) == ["ours"]
    for role, history in {
        "pupil": ["ours"],
        "guest": ["theirs"],
        "staff": ["ours", "theirs"],
    }.items():
        assert await watch(public.game_id, *await cast.chess(role)) == history


async def test_with_chat_off_nothing_is_said_or_shown_again(cast):
    staff, member = await cast.chess("staff", "member")
    await start_game(staff, member)
    await say(staff, "earlier")
    assert await heard(member) == ["earlier"]
    await cast.change(set_policy, chat=False)
    assert await say(staff, "later") == "Chat is off."
    await answers(staff, "LeaveGameC2S", reason="farewell")
    assert await heard(member) == await watch(member.game_id, member) == []
    await cast.change(set_policy, chat=True)
    assert await watch(member.game_id, member) == ["earlier"]


async def test_someone_muted_is_told_why_and_has_no_farewell(cast):
    muted, member = await cast.chess("member", "other member")
    await start_game(muted, member)
    await cast.change(moderation.mute, cast.users["member"], reason="Rudeness")
    assert await say(muted, "again") == "You are muted: Rudeness"
    assert "GameEndedS2C" in await answers(muted, "LeaveGameC2S", reason="farewell")
    assert await heard(member) == []


async def test_a_block_stops_lines_history_farewells_and_arrivals(cast):
    blocker, pest, third = await cast.chess("member", "other member", "guest")
    await start_game(blocker, pest)
    block = await cast.block("member", "other member")
    assert await say(pest, "line") is None
    await answers(pest, "LeaveGameC2S", reason="farewell")
    assert await heard(blocker) == await watch(pest.game_id, blocker) == []

    public, _opponent = await cast.site.game()
    await watch(public.game_id, blocker, third)
    await blocker.drain()
    await watch(public.game_id, pest)
    await say(pest, "to all")
    assert await blocker.drain() == []
    assert await heard(third) == ["to all"]

    await cast.change(block.delete)
    await say(pest, "forgiven")
    assert await heard(blocker) == ["forgiven"]
