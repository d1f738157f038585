import pytest

from accounts.models import User
from tests.games.policy.asking import answers, error, first_lists, invite, seek
from tests.support.client import start_game
from tests.support.gammon_client import start_match

EITHER_WAY = pytest.mark.parametrize("order", [1, -1])
PAIR = ("member", "other member")


@EITHER_WAY
async def test_a_block_looks_like_absence_on_the_chess_socket(cast, order):
    one, other, third = await cast.chess(*PAIR, "guest")
    await start_game(one, other)
    await answers(one, "ResignC2S")
    open_invite = await one.invite(other)
    await cast.block(*PAIR[::order])
    assert (await other.until("InviteClosedS2C"))["gameId"] == open_invite

    offline = (await invite(one, cast.users["staff"].name)).replace(
        cast.users["staff"].name, other.name
    )
    assert await invite(one, other.name) == offline
    assert await error(one, "RematchC2S", gameId=one.game_id) == offline
    expired = await error(one, "AcceptSeekC2S", seekId="00000000")
    for private in False, True:
        offer = (await seek(other, private=private))["seekId"]
        assert await error(one, "AcceptSeekC2S", seekId=offer) == expired
    for role, is_listed in ("member", False), ("guest", True):
        people, _players, seekers = await first_lists(*await cast.chess(role))
        assert (other.name in people, other.name in seekers) == (is_listed, is_listed)
    assert "StartGameS2C" not in await answers(one, "SeekC2S")
    assert "StartGameS2C" in await answers(third, "SeekC2S")


@EITHER_WAY
async def test_a_block_looks_like_absence_on_the_backgammon_socket(cast, order):
    one, other = await cast.gammon(*PAIR)
    await start_match(one, other)
    await one.send("abandon")
    for player in one, other:
        await player.until("record")
        await player.hello()  # with a new chain
    block = await cast.block(*PAIR[::order])

    for player in one, other:
        await player.send("rematch")
        seek_id = (await player.expect("seeking"))["id"]
    assert await one.refusal("join", id=seek_id) == await one.refusal("join", id="00000000")
    await one.send("lobby")
    await one.until(
        "lobby", lambda lobby: len(lobby["seeks"]) == 1 and lobby["seeks"][0]["id"] != seek_id
    )

    await cast.change(block.delete)
    await cast.site.worker.tend_invites()
    await one.until("matched")


async def test_someone_with_blocks_can_be_deleted(cast):
    await cast.block(*PAIR)
    await cast.block(*PAIR[::-1])
    await cast.change(User.objects.filter(pk=cast.users["member"].pk).delete)
    assert not await cast.change(cast.users["other member"].blocks.exists)
