import asyncio

import pytest

from accounts import keys
from accounts.models import User
from games.live import arbiter
from games.rules.game import Abort, Adjudicate
from tests.support.gammon_client import mover_first, pair_up


async def come_back(site, earlier):
    return await (await site.gammon(earlier.key)).take_over(earlier).hello()


async def test_a_seat_that_drops_resumes_where_it_was(site):
    mover, waiter = mover_first(*await site.match())
    await waiter.close()
    assert await mover.expect("opponent-left") == {"t": "opponent-left", "grace": 60}
    await mover.act("play", hops=mover.game["legal"][0])
    await mover.expect("event")
    await site.pass_time(20)

    back = await come_back(site, waiter)
    resume = await back.expect("resume")
    await mover.expect("opponent-back")
    assert (resume["hash"], resume["lastLink"]) == (mover.head.hex(), waiter.last_link)
    assert (resume["acked"], resume["needEntropy"], resume["opponentHere"]) == (True, False, True)
    assert 351 < resume["clocks"]["left"][back.seat] <= 352  # the clock kept running
    await back.act("roll", x=back.next_link)
    assert (await mover.expect("event"))["ev"]["type"] == "roll"


async def test_a_resume_says_what_is_owed_and_keeps_the_opponents_link_secret(site):
    ann, bob = await site.gammon_player(), await site.gammon_player()
    await pair_up(ann, bob)
    await ann.ack()
    bob = await come_back(site, bob)
    resume = await bob.expect("resume")
    assert (resume["acked"], resume["needEntropy"], resume["state"]["game"]) == (False, False, None)
    assert resume["lastLink"] == resume["header"]["players"][1]["tip"]
    await bob.ack()
    await bob.expect("need-entropy")

    link = ann.next_link
    await ann.send("entropy", x=link)
    await ann.drain()
    hers = await (await ann.hello()).expect("resume")
    his = await (await bob.hello()).expect("resume")
    assert (hers["needEntropy"], hers["lastLink"]) == (False, link)
    assert his["needEntropy"]
    assert link not in str(his)


async def test_a_second_hello_supersedes_the_first_socket_with_no_absence(site):
    ann, bob = await site.match()
    second = await come_back(site, ann)
    await second.expect("resume")
    await ann.expect("superseded")
    assert await second.drain() == await bob.drain() == []


async def test_grace_runs_out_and_the_record_waits_for_the_loser(site):
    ann, bob = await site.match()
    await ann.close()
    await bob.expect("opponent-left")
    await site.pass_time(60)
    assert (await bob.expect("event"))["ev"]["reason"] == "disconnected"
    sealed = await bob.expect("record")

    late = await (await come_back(site, ann)).expect("record")
    assert late["record"] == sealed["record"]
    assert late["rating"]["you"] == sealed["rating"]["opponent"]
    await bob.close()
    assert await (await come_back(site, bob)).drain() == []


@pytest.mark.parametrize("order", ["first", "last", "at the same time"])
async def test_a_seat_that_signs_the_last_event_and_leaves_at_once_gets_the_record(site, order):
    ann, bob = await site.match()
    ann.signs = bob.signs = False
    await bob.send("abandon")
    for player in (ann, bob):
        await player.expect("event")

    async def sign(player):
        await player.send("sig", n=3, sig=player.sign("sig", player.head))

    if order != "first":
        await sign(bob)
    if order == "last":
        await bob.drain()
    await sign(ann)
    await ann.close()
    if order == "first":
        await sign(bob)
    sealed = await bob.until("record")
    assert sealed["record"]["sigs"][ann.seat][-1]
    assert (await (await come_back(site, ann)).expect("record"))["record"] == sealed["record"]


@pytest.mark.parametrize(
    ("then", "again"),
    [("breaks", True), ("falls silent", True), ("is closed", False), ("goes on", False)],
)
async def test_the_record_is_sent_again_unless_its_socket_outlived_it(site, then, again):
    ann, bob = await site.match()
    await bob.send("abandon")
    await asyncio.gather(ann.until("record"), bob.until("record"))
    if then == "goes on":
        await ann.hello()
    if then != "falls silent":
        await ann.socket.close(1000 if then == "is closed" else 1006)
    back = await come_back(site, ann)
    for _time in range(2):  # the second answer waits for a record that is being read
        await back.send("cancel")
        await back.until("cancelled")
    assert bool(back.ending) == again


async def test_grace_waits_while_both_are_away(site):
    ann, bob = await site.match()
    await ann.close()
    await site.pass_time(40)
    await bob.close()
    await site.pass_time(40)
    bob = await come_back(site, bob)
    assert (await bob.until("record"))["record"]["result"]["winner"] == 1


async def test_a_moderator_aborts_or_adjudicates(site):
    ann, _bob = await site.match()
    await site.database(arbiter.act, ann.match_id, Abort())
    assert await ann.expect("aborted") == {"t": "aborted", "reason": "aborted"}

    ann, bob = await site.match()
    await site.database(arbiter.act, ann.match_id, Adjudicate(1))
    ending, _ = await asyncio.gather(ann.play_on(), bob.until("record"))
    assert ending["record"]["result"] == {"winner": 1, "score": [0, 0], "reason": "adjudicated"}


async def test_a_replaced_key_no_longer_opens_its_account(site):
    user = await site.database(User.objects.create_user, "ann")
    old = await site.database(keys.for_browser, user)
    assert await site.database(keys.for_browser, user) == old
    await site.gammon_player(old)
    await site.database(keys.replace, user)
    assert await site.database(keys.for_browser, user) != old

    stranger = await site.gammon_player(old)
    await stranger.send("seek")
    lobby = await stranger.until("lobby", lambda lobby: lobby["seeks"])
    assert (lobby["seeks"][0]["name"], lobby["online"]) == (stranger.name, 1)
