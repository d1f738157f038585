import asyncio
from random import Random

import pytest
from nacl.signing import SigningKey

from accounts import keys, moderation
from accounts.models import Token, User
from games.bots.backgammon import availability
from games.live import listing, lobby
from games.protocols.backgammon import requests
from games.rules.backgammon.terms import Terms
from tests.support.client import fresh_name, start_game
from tests.support.gammon_client import canonical, pair_up


async def account(site):
    def make():
        user = User.objects.create_user(fresh_name())
        return keys.for_browser(user), Token.issue(user, "test")[1]

    key, token = await site.database(make)
    player = await site.gammon_player(key)
    player.token = token
    return player


async def finish(*players):
    await players[0].send("abandon")
    return await asyncio.gather(*(player.until("record") for player in players))


async def seeks(player):
    await player.drain()
    await player.send("lobby")
    return (await player.expect("lobby"))["seeks"]


async def test_the_welcome_lists_the_formats_and_has_a_new_challenge(site):
    first, second = (await site.gammon()).welcome, (await site.gammon()).welcome
    assert len(bytes.fromhex(first["challenge"])) == 16
    assert first["challenge"] != second["challenge"]
    assert (first["dice"], first["botEngine"]) == ("bg1", availability.ENGINE)
    assert [(each["n"], each["cls"]) for each in first["formats"]] == [
        *[(1, "quick"), (3, "short"), (5, "short")],
        *[(7, "long"), (9, "long"), (11, "long")],
    ]
    assert [each["mode"] for each in first["formats"][0]["clocks"]] == [
        *("standard", "speed", "casual")
    ]


async def test_a_key_counts_only_with_its_signature_of_this_login(site):
    other = await site.gammon()
    client = await site.gammon()
    login = {name: client.welcome[name] for name in ("challenge", "serverKey")}
    forgeries = [
        {"sig": client.key.sign(bytes.fromhex(login["challenge"])).signature.hex()},
        {"sig": client.sign("login", canonical(login | {"host": "elsewhere.test"}))},
        {"sig": other.greeting()["sig"], "pub": other.pub},
        {"pub": "01" + "00" * 31, "sig": "01" + "00" * 63},  # of small order
        {"pub": 5, "sig": []},
    ]
    for forgery in forgeries:
        identity = (await client.hello(**forgery)).identity
        assert (identity["pub"], identity["verified"]) == (None, False)
        assert "unrated" in identity["note"]
    assert (await client.hello()).identity == {
        "t": "identity",
        "pub": client.pub,
        "verified": True,
        "rating": 1500,
        "note": None,
    }


async def test_a_name_is_cleaned_and_is_for_display_only(site):
    ann, onlooker = await site.gammon_player(), await site.gammon_player()
    await ann.send("seek")
    await ann.expect("seeking")
    names = {"A\0n\x85n\ud800 <b>\u202e": "Ann <b>", "😀" * 30: "😀" * 24, "\n": "anon", 7: "anon"}
    for given, shown in names.items():
        await ann.hello(name=given)
        assert [(seek["name"], seek["guest"]) for seek in await seeks(onlooker)] == [(shown, True)]

    member = await account(site)
    await member.hello(name="someone else")
    await member.send("seek", matchLength=7)
    await member.expect("seeking")
    listed = (await seeks(onlooker))[-1]
    assert listed["name"].startswith("player")
    assert "guest" not in listed


async def test_a_guest_is_renamed_only_by_a_hello_that_is_admitted_and_not_muted(site):
    ann = await site.gammon_player()
    users = User.objects.filter(key__pub=ann.pub)

    async def name_after_coming_back_as(name):
        back = await site.gammon(ann.key)
        for _again in range(2):
            await back.send("hello", **back.greeting(name=name))
        await back.drain()
        return (await site.database(users.get)).name

    assert await name_after_coming_back_as("Annie") == "Annie"
    user = await site.database(users.get)
    for impose, lift in (
        (moderation.mute, moderation.lift_mute),
        (moderation.ban, moderation.lift_ban),
    ):
        await site.database(impose, user)
        assert await name_after_coming_back_as("rude") == "Annie"
        await site.database(lift, user)
    assert await name_after_coming_back_as("Ann") == "Ann"


async def test_asking_for_the_lobby_reads_it_again_only_after_a_change(site, monkeypatch):
    monkeypatch.setattr(lobby, "SHARED_FOR_S", 60)
    ann, onlooker = await site.gammon_player(), await site.gammon_player()
    readings, read = [], listing.read
    monkeypatch.setattr(listing, "read", lambda kind: readings.append(kind) or read(kind))
    for _ping in range(20):
        assert await seeks(onlooker) == []
    assert len(readings) < 10  # the worker makes a few of its own

    await ann.send("seek")
    await ann.expect("seeking")
    assert len(await seeks(onlooker)) == 1


@pytest.mark.parametrize(
    ("fields", "terms", "level"),
    [
        ({}, Terms(3, "standard", False, 0), "medium"),
        (
            {"match_length": 11, "clock": "casual", "difficulty": "hard"},
            Terms(11, "casual"),
            "hard",
        ),
        ({"match_length": True, "clock": [], "difficulty": {}}, Terms(), "medium"),
        ({"match_length": 4, "clock": "blitz", "auto_double_cap": -2}, Terms(), "medium"),
        ({"match_length": "5", "auto_double_cap": 10**40}, Terms(auto_double_cap=3), "medium"),
        ({"auto_double_cap": float("inf")}, Terms(auto_double_cap=3), "medium"),
        ({"beavers": True, "auto_double_cap": 2.7}, Terms(3, "standard", True, 2), "medium"),
    ],
)
def test_what_is_not_valid_in_a_seek_has_a_default(fields, terms, level):
    seek = requests.Seek(**fields)
    assert (seek.terms, seek.level) == (terms, level)


async def test_a_seek_is_listed_until_it_is_cancelled_or_its_seeker_leaves(site):
    ann, onlooker = await site.gammon_player(), await site.gammon()
    assert await seeks(onlooker) == []
    await ann.send("seek", matchLength=7, beavers=True, rated=False)
    seeking = await ann.expect("seeking")
    assert (seeking["label"], seeking["invite"]) == ("7 points, beavers", None)
    lobby = await onlooker.until("lobby", lambda lobby: lobby["seeks"])
    assert (lobby["online"], lobby["playing"]) == (1, 0)
    assert lobby["seeks"][0] | {"waiting": 0} == {
        "id": seeking["id"],
        "name": ann.name,
        "rating": 1500,
        "guest": True,
        "matchLength": 7,
        "cls": "long",
        "label": "7 points, beavers",
        "clock": "standard",
        "rated": False,
        "waiting": 0,
    }

    await ann.send("cancel")
    await ann.expect("cancelled")
    await onlooker.until("lobby", lambda lobby: not lobby["seeks"])
    await ann.send("seek")
    await onlooker.until("lobby", lambda lobby: lobby["seeks"])
    await ann.close()
    await onlooker.until("lobby", lambda lobby: not lobby["seeks"])


async def test_only_seeks_on_equal_terms_pair(site):
    variants = [{}, {"matchLength": 5}, {"clock": "speed"}, {"rated": False}, {"beavers": True}]
    for variant in [*variants, {"autoDoubleCap": 1}, {"private": True}]:
        player = await site.gammon_player()
        await player.send("seek", **variant)
        await player.expect("seeking")
    assert len(await seeks(player)) == 6


async def test_of_ten_who_join_one_link_one_gets_the_match(site):
    host, *guests = [await site.gammon_player() for _n in range(11)]
    await host.send("seek", private=True)
    invite = (await host.expect("seeking"))["invite"]
    assert await host.refusal("join", id=invite) == "You cannot play yourself."
    for guest in guests:
        await guest.send("join", id=invite)
    answers = [(await guest.drain())[0]["t"] for guest in guests]
    assert sorted(answers) == ["error"] * 9 + ["matched"]


async def test_a_match_needs_a_tip_that_has_not_been_played_under(site):
    stranger = await site.gammon()
    for t in ("seek", "rematch"):
        assert await stranger.refusal(t) == "say hello first"
    await stranger.hello(tip="not hex")
    assert await stranger.refusal("join", id="abcdefgh") == "say hello first"

    ann, bob = await site.match()
    await finish(ann, bob)
    assert await ann.refusal("seek") == "say hello first"
    await ann.hello(tip=ann.header["players"][0]["tip"])
    assert await ann.refusal("seek") == "say hello first"


async def test_a_seek_has_its_seekers_latest_tip_and_two_equal_tips_do_not_pair(site):
    ann, bob, cy = [await site.gammon_player() for _n in range(3)]
    await ann.send("seek")
    await ann.expect("seeking")
    tip = ann.new_tip()
    await ann.hello(tip=tip)
    await bob.hello(tip=tip)
    await bob.send("seek")
    await bob.expect("seeking")
    await cy.send("seek")
    assert (await ann.until("handshake"))["header"]["players"][0]["tip"] == tip

    await bob.hello(tip=None)
    assert await seeks(bob) == []


async def test_a_rated_match_is_between_two_accounts_or_two_guests(site):
    players = [await account(site) for _n in range(3)] + [await site.gammon_player()]
    await pair_up(*players[:2])
    await pair_up(*players[2:])
    assert [player.header["rated"] for player in players] == [True, True, False, False]


async def test_a_rematch_is_offered_and_accepted_or_else_becomes_a_seek(site):
    ann, bob = await site.match(matchLength=5, clock="speed")
    await finish(ann, bob)
    await ann.hello()
    await ann.send("rematch")
    await ann.expect("rematch-sent")
    assert await bob.expect("rematch-offer") == {"t": "rematch-offer", "from": ann.name}
    ann = await site.gammon_player(ann.key)  # her other device must know what to agree to
    sent = await ann.expect("rematch-sent")
    assert (sent["matchLength"], sent["clock"]) == (5, "speed")
    await bob.hello()
    await bob.send("rematch")
    for player in (ann, bob):
        assert (await player.expect("matched"))["clockLabel"] == "1:40 + 8 s delay"
        await player.expect("handshake")
    assert ann.header["players"][ann.seat]["tip"] in ann.preimages
    assert await ann.refusal("rematch") == "say hello first"
    await ann.hello()
    await ann.expect("resume")
    assert await ann.refusal("rematch") == "You are already in a game."

    await finish(ann, bob)
    await bob.close()
    await ann.hello()
    await ann.send("rematch")
    seeking = await ann.expect("seeking")
    assert (seeking["matchLength"], seeking["clock"], seeking["invite"]) == (5, "speed", None)


async def test_without_an_engine_there_is_no_bot(site, monkeypatch):
    monkeypatch.setattr(availability, "ENGINE", None)
    ann = await site.gammon_player()
    assert ann.welcome["botEngine"] is None
    assert "no backgammon engine" in await ann.refusal("seek", vsBot=True)


async def test_a_person_has_one_live_game_of_either_kind(site):
    ann = await account(site)
    at_chess, opponent = await site.extended(token=ann.token), await site.extended()
    await ann.send("seek")
    seek_id = (await ann.expect("seeking"))["id"]
    await opponent.send("AcceptSeekC2S", seekId=seek_id)
    await opponent.until("ErrorS2C")

    await start_game(at_chess, opponent)
    assert await ann.refusal("seek") == "You are already in a game."
    assert await seeks(ann) == []
    await at_chess.close()  # the other socket is not at that board
    assert (await site.table(opponent)).record.state.is_away(0)


async def test_no_frame_harms_the_socket(site, unthrottled, caplog):
    random = Random(5)
    values = [None, True, -1, 2, 2**70, 1.5, "", "\ud800", "a\0", "f" * 64, "f" * 128, [], [[]], {}]
    ann, _bob = await site.match()
    client = await site.gammon_player(SigningKey(bytes(32)))
    for text in ["", "{", "[]", "7", "null", '{"t":[]}', '{"t":"x"}', "[" * 60_000, "9" * 9000]:
        await client.socket.send(text)
    assert await client.drain() == []

    for _n in range(400):
        t, request = random.choice(sorted(requests.TYPES.items()))
        fields = {name: random.choice(values) for name in request.__struct_encode_fields__}
        if t not in ("hello", "abandon"):
            await ann.send(t, **fields)
        await client.send(t, **fields | {"vsBot": False})
    for each in (ann, client):
        await each.send("hello", **each.greeting())
        await each.until("identity", lambda identity, pub=each.pub: identity["pub"] == pub)
    assert not [record for record in caplog.records if record.exc_info]
