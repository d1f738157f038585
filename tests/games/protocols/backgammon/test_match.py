import asyncio
import json

import pytest

from games.models import Game, Rating, SealedRecord, Signature
from games.rules.backgammon import signing
from tests.support.gammon_client import canonical, mover_first, pair_up, sha256, tagged


async def both(first, second, t):
    return await first.expect(t), await second.expect(t)


async def after_first_play(site, **seek):
    """The seat that is then to roll, and the other."""
    mover, roller = mover_first(*await site.match(**seek))
    await mover.act("play", hops=mover.game["legal"][0])
    await both(mover, roller, "event")
    return roller, mover


async def test_a_match_starts_message_for_message(site):
    ann, bob = await site.gammon_player(), await site.gammon_player()
    await ann.send("seek", matchLength=5, clock="speed")
    seeking = await ann.expect("seeking")
    await bob.send("seek", matchLength=5, clock="speed")

    assert await bob.expect("matched") == {
        "t": "matched",
        "matchId": seeking["id"],
        "seat": 1,
        "opponent": {"name": ann.name, "pub": ann.pub, "bot": False, "rating": 1500, "guest": True},
        "matchLength": 5,
        "label": "5 points",
        "clockLabel": "1:40 + 8 s delay",
        "rated": True,
    }
    await ann.expect("matched")
    header = (await both(ann, bob, "handshake"))[0]["header"]
    assert header["clock"] == {"mode": "speed", "delay": 8, "reserve": 100}
    assert header["server"]["pub"] == ann.welcome["serverKey"]
    assert [player["pub"] for player in header["players"]] == [ann.pub, bob.pub]

    await ann.ack()
    assert await ann.drain() == []
    await bob.ack()
    assert await both(ann, bob, "need-entropy") == ({"t": "need-entropy", "game": 1},) * 2
    await ann.send("entropy", x=ann.next_link)
    assert await ann.drain() == await bob.drain() == []
    await bob.send("entropy", x=bob.next_link)

    begun, _ = await both(ann, bob, "event")
    assert (begun["ev"]["type"], begun["state"]["game"]["phase"]) == ("newgame", "opening")
    assert begun["clocks"]["running"] is None
    opened, _ = await both(ann, bob, "event")
    starter = opened["ev"]["dice"].index(max(opened["ev"]["dice"]))
    assert opened["clocks"]["running"] == opened["state"]["game"]["turn"] == starter
    assert opened["state"]["game"]["pips"] == [167, 167]
    assert [bool(player.game["legal"]) for player in (ann, bob)] == [starter == 0, starter == 1]


async def test_a_whole_match_gives_a_complete_record_and_new_ratings(site, unthrottled):
    ann, bob = await site.match(matchLength=3)
    hers, his = await asyncio.gather(ann.play_on(1), bob.play_on(2))

    record = hers["record"]
    assert record == his["record"]
    assert all(record["acks"] + record["sigs"][0] + record["sigs"][1])
    assert (record["head"], record["result"]["reason"]) == (ann.head.hex(), "score")
    unsigned = canonical({name: record[name] for name in record if name != "serverSig"})
    message = tagged("record", sha256(unsigned).digest())
    assert signing.verifies(ann.welcome["serverKey"], message, record["serverSig"])

    winners = (hers, his)[record["result"]["winner"]]["rating"]
    assert winners["rated"]
    assert winners["you"] == {"before": 1500, "after": pytest.approx(1517.32, abs=0.01)}
    assert winners["opponent"]["after"] == pytest.approx(1482.68, abs=0.01)

    def stored():
        assert json.loads(SealedRecord.objects.get().text) == record
        assert Game.objects.get().score == record["result"]["score"]
        assert list(Rating.objects.values_list("experience", flat=True)) == [3, 3]
        assert not Signature.objects.exists()

    await site.database(stored)
    assert (await ann.hello()).identity["rating"] == hers["rating"]["you"]["after"]
    assert await ann.drain() == []


async def test_an_illegal_action_is_an_error_and_spends_no_link(site):
    roller, waiter = await after_first_play(site)

    async def refusal(player, **action):
        return await player.refusal("action", action=action, expect=3)

    assert await refusal(waiter, type="roll", x=waiter.next_link) == "not your turn"
    assert await refusal(waiter, type="resign", level=1) == "not your turn"
    assert await refusal(roller, type="play", hops=[]) == "illegal play"
    assert await refusal(roller, type="roll", x="0" * 64) == (
        f"player {roller.seat} sent a reveal outside their committed chain"
    )
    assert await waiter.drain() == []

    await roller.act("roll", x=roller.next_link)
    rolled, _ = await both(roller, waiter, "event")
    assert rolled["ev"]["n"] == 4
    assert await roller.refusal("action", action={"type": "double"}, expect=4) == "may not double"


HOP = {"from": 12, "to": 7, "die": 5}
MALFORMED = [
    None,
    "roll",
    {},
    {"type": "forfeit"},
    {"type": "roll"},
    {"type": "roll", "x": "A" * 64},
    {"type": "roll", "x": "a" * 64 + "\n"},
    {"type": "roll", "x": "\ud800"},
    {"type": "\ud800"},
    {"type": "play", "hops": [HOP] * 5},
    *({"type": "play", "hops": [HOP | bad]} for bad in ({"from": 25}, {"to": 26}, {"to": -1})),
    *({"type": "play", "hops": [HOP | {"die": die}]} for die in (0, 7, 1.5, True, "1")),
    *({"type": "resign", "level": level} for level in (0, 4, True, None)),
]


async def test_a_malformed_action_is_refused_unless_the_match_has_moved_on(site):
    mover, _waiter = mover_first(*await site.match())
    for action in MALFORMED:
        assert (await mover.refusal("action", action=action, expect=2)).startswith("bad action")
        await mover.send("action", action=action, expect=1)
    play = {"type": "play", "hops": mover.game["legal"][0]}
    for expect in ({}, {"expect": True}, {"expect": "2"}, {"expect": None}):
        assert "expect" in await mover.refusal("action", action=play, **expect)
    for expect in (-1, 1, 3, 10**30):
        await mover.send("action", action=play, expect=expect)
    assert await mover.drain() == []


async def test_a_play_is_logged_in_its_order_with_nothing_added(site):
    mover, waiter = mover_first(*await site.match())
    hops = next(hops for hops in mover.game["legal"] if hops[0]["to"] != hops[1]["from"])[::-1]
    await mover.act("play", hops=[hop | {"hit": True} for hop in hops])
    assert (await waiter.expect("event"))["ev"]["hops"] == hops


async def test_one_click_on_resign_that_arrives_three_times_acts_once(site):
    mover, waiter = mover_first(*await site.match())
    for _click in range(3):
        await mover.act("resign", level=2)
    assert [message["ev"]["type"] for message in await mover.drain()] == ["resign"]

    await waiter.expect("event")
    await waiter.act("resign-accept")
    await waiter.expect("event")
    assert waiter.game["result"] == {"winner": waiter.seat, "points": 2, "how": "resign"}
    assert (await waiter.expect("need-entropy"))["game"] == 2


async def test_signatures_are_checked_and_repeats_ignored(site):
    ann, _bob = await site.match()
    good = ann.sign("sig", ann.head)
    assert await ann.refusal("sig", n=1, sig=good) == "bad signature"
    assert await ann.refusal("sig", n=2, sig=ann.key.sign(ann.head).signature.hex())
    for n in (0, 3):
        assert await ann.refusal("sig", n=n, sig=good) == "there is no such event"
    await ann.send("sig", n=2, sig=good)
    await ann.ack()
    await ann.send("entropy", x=ann.last_link)
    assert await ann.drain() == []
    assert await ann.refusal("entropy", x=ann.next_link) == "no entropy is due"


async def test_a_loser_cannot_void_a_match_by_not_signing(site):
    ann, bob = await site.match()
    bob.signs = False
    await bob.send("abandon")
    await both(ann, bob, "event")
    assert await ann.drain() == []  # by which her signature has been taken
    await site.pass_time(2)

    ending = await ann.expect("record")
    assert ending["record"]["result"] == {"winner": 0, "score": [0, 0], "reason": "resigned"}
    assert [list(map(bool, sigs)) for sigs in ending["record"]["sigs"]] == [
        [True, True, True],
        [True, True, False],
    ]
    assert ending["rating"]["you"]["after"] > 1500
    await bob.expect("record")
    await bob.send("sig", n=3, sig=bob.sign("sig", bob.head))
    await bob.send("action", action={"type": "double"}, expect=2)
    assert await bob.drain() == []
    assert await bob.refusal("abandon") == "not in a match"


async def test_the_handshake_needs_real_acks_within_20_seconds(site):
    ann, bob = await site.gammon_player(), await site.gammon_player()
    await pair_up(ann, bob)
    await ann.ack()
    assert await bob.refusal("ack") == "bad signature"
    assert await bob.refusal("ack", sig=bob.key.sign(bob.h0).signature.hex()) == "bad signature"
    assert await ann.refusal("entropy", x=ann.next_link) == "no entropy is due"
    await site.pass_time(20)
    assert await both(ann, bob, "aborted") == ({"t": "aborted", "reason": "handshake timeout"},) * 2
    assert not await site.database(SealedRecord.objects.exists)


async def test_abandoning_the_handshake_gives_an_unrated_record_of_one_event(site):
    ann, bob = await site.gammon_player(), await site.gammon_player()
    await pair_up(ann, bob)
    await bob.send("abandon")
    ending, _ = await asyncio.gather(ann.play_on(), bob.play_on())
    assert [event["type"] for event in ending["record"]["events"]] == ["forfeit"]
    unchanged = {"before": 1500, "after": 1500}
    assert ending["rating"] == {"rated": False, "you": unchanged, "opponent": unchanged}
    assert not await site.database(Rating.objects.exists)


async def test_a_flag_loses_the_match(site):
    mover, waiter = mover_first(*await site.match(matchLength=1, clock="speed"))
    await site.pass_time(28)
    ending, _ = await asyncio.gather(waiter.until("record"), mover.until("record"))
    assert ending["record"]["result"]["reason"] == "timeout"
    assert ending["record"]["result"]["winner"] == waiter.seat
    assert waiter.clocks["left"][mover.seat] == 0


async def test_a_keyless_seat_plays_unrated_and_signs_nothing(site):
    ann, bob = await site.gammon_player(), await site.gammon_player(pub=None)
    await pair_up(ann, bob)
    assert (ann.header["rated"], ann.header["players"][1]["pub"]) == (False, None)
    await ann.ack()
    await bob.send("ack")
    await bob.expect("need-entropy")
    await bob.send("abandon")
    ending = await ann.until("record")
    assert (ending["record"]["acks"][1], ending["record"]["sigs"][1]) == (None, [None])
    assert not ending["rating"]["rated"]
