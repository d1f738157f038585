import asyncio

import pytest

from games.live import seeks
from games.models import Game
from tests.support.client import start_game

BLITZ = {"clock": {"initial": 180, "increment": 2}}


async def seek(client, **terms):
    await client.send("SeekC2S", **BLITZ | terms)
    result = await client.until("SeekResultS2C")
    assert result["error"] is None, result["error"]
    assert (await client.expect("SeekPostedS2C"))["seekId"] == result["seekId"]
    return result["seekId"]


async def listed(site):
    newcomer = await site.extended(watchOnly=True)
    return await newcomer.expect("SeeksS2C")


async def test_a_seek_is_listed_and_can_be_taken(site):
    host, taker = await site.account(), await site.classic()
    seek_id = await seek(host, ownColor="BLACK")
    [entry] = await listed(site)
    assert (entry["seekId"], entry["user"]["username"]) == (seek_id, host.name)
    assert (entry["color"], entry["speed"]) == ("BLACK", "BLITZ")
    assert entry["rating"] == {"value": 1500, "provisional": True}
    await taker.send("AcceptSeekC2S", seekId=seek_id)
    assert await taker.expect("JoinGameS2C") == {"gameId": seek_id}
    await host.expect("UserJoinedS2C")
    assert (await host.until("GameS2C"))["blackPlayer"]["username"] == host.name
    assert await listed(site) == []


@pytest.mark.parametrize("terms", [{}, {"rated": True}, {"variant": "CHESS960"}])
async def test_equal_seeks_pair_by_themselves(site, terms):
    first, second = await site.account(), await site.account()
    seek_id = await seek(first, **terms)
    await seek(second, ownColor="WHITE", **terms)
    for client in (first, second):
        game = await client.until("GameS2C")
        assert (game["id"], game["whitePlayer"]["username"]) == (seek_id, second.name)
        assert game["rated"] == terms.get("rated", False)


@pytest.mark.parametrize(
    "difference",
    [
        {"rated": True},
        {"clock": {"initial": 180, "increment": 0}},
        {"variant": "CHESS960"},
        {"spectatingEnabled": False},
        {"ownColor": "WHITE"},
        {"private": True},
    ],
)
async def test_seeks_that_differ_or_want_one_colour_do_not_pair(site, difference):
    await seek(await site.account(), ownColor="WHITE")
    await seek(await site.account(), **difference)
    await site.pass_time(0)
    assert await site.database(Game.objects.count) == 0


async def test_ten_accepting_at_once_make_one_game_and_the_hosts_other_seeks_go(site):
    host = await site.extended()
    seek_id, other_id = await seek(host), await seek(host, variant="CHESS960")
    takers = [await site.extended() for _taker in range(10)]
    await asyncio.gather(*(taker.send("AcceptSeekC2S", seekId=seek_id) for taker in takers))
    heard = [dict(await taker.drain()) for taker in takers]
    assert sum("StartGameS2C" in packets for packets in heard) == 1
    assert sum("taken" in p.get("ErrorS2C", {}).get("message", "") for p in heard) == 9
    assert await host.until("SeekClosedS2C") == {"seekId": other_id, "reason": "busy"}
    assert await listed(site) == []


async def test_pairing_by_itself_closes_the_seekers_other_seeks(site):
    host = await site.extended()
    other_id = await seek(host, variant="CHESS960")
    await seek(host)
    await seek(await site.extended())
    assert await host.until("SeekClosedS2C") == {"seekId": other_id, "reason": "busy"}


async def test_a_game_with_the_computer_closes_the_players_seeks(site):
    host = await site.extended()
    seek_id = await seek(host)
    await host.send("CreateGameC2S", cpuOpponent=True, ownColor="WHITE")
    assert await host.until("SeekClosedS2C") == {"seekId": seek_id, "reason": "busy"}


async def test_two_tabs_and_a_reconnect_make_one_seek(site):
    tab = await site.extended()
    other_tab = await site.extended(token=tab.token)
    seek_id = await seek(tab)
    assert await seek(other_tab) == seek_id
    await tab.close()
    await other_tab.close()
    assert await listed(site) == []
    again = await site.extended(token=tab.token)
    assert (await again.expect("SeekPostedS2C"))["seekId"] == seek_id
    assert len(await listed(site)) == 1


async def test_a_seek_lasts_while_its_seeker_is_online_and_not_much_longer(site):
    host = await site.extended()
    await seek(host)
    for _renewal in range(5):
        await site.pass_time(seeks.LEASE_MS // 2000)
    assert len(await listed(site)) == 1
    await host.close()
    await site.pass_time(seeks.LEASE_MS // 1000)
    assert await (await site.extended(token=host.token)).drain() == []


async def test_seeks_that_missed_each_other_pair_when_both_are_online(site):
    first, second = await site.extended(), await site.extended()
    await seek(first)
    await first.close()
    await seek(second)
    first = await site.extended(token=first.token)
    await first.until("StartGameS2C")


async def test_a_guest_seeks_casual_and_takes_a_rated_seek_only_by_link(site):
    host, guest = await site.account(), await site.extended()
    await seek(guest, rated=True, variant="CHESS960")
    assert [entry["rated"] for entry in await listed(site)] == [False]
    public, private = await seek(host, rated=True), await seek(host, rated=True, private=True)
    assert private not in [entry["seekId"] for entry in await listed(site)]
    await guest.send("AcceptSeekC2S", seekId=public)
    assert "account" in (await guest.expect("ErrorS2C"))["message"]
    await guest.send("AcceptSeekC2S", seekId=private)
    assert (await guest.until("GameS2C"))["rated"] is False


async def test_only_its_seeker_can_cancel_a_seek_and_they_cannot_take_it(site):
    host, stranger = await site.extended(), await site.extended()
    seek_id = await seek(host)
    await stranger.send("CancelSeekC2S", seekId=seek_id)
    await stranger.expect("ErrorS2C")
    await host.send("AcceptSeekC2S", seekId=seek_id)
    await host.expect("ErrorS2C")
    await host.send("CancelSeekC2S", seekId=seek_id)
    assert (await host.expect("SeekClosedS2C"))["reason"] == "withdrawn"
    assert await listed(site) == []


async def test_an_impossible_clock_is_refused_with_the_cause(site):
    client = await site.extended()
    await client.send("SeekC2S", clock={"initial": 0, "increment": 0})
    assert "15 seconds" in (await client.expect("SeekResultS2C"))["error"]


async def test_counts_follow_who_is_online_and_playing(site):
    observer = await site.extended()
    await start_game(await site.extended(), await site.extended())
    await observer.until("CountsS2C", lambda counts: counts == {"online": 3, "playing": 2})
