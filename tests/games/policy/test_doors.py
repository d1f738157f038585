"""The site's policy, at each way in to a socket and on sockets that are open."""

import pytest
from django.db import transaction

from accounts import joining, moderation
from accounts.models import User
from games.live import starts
from games.rules.game import Refusal
from games.sockets.layer import LocalLayer
from tests.games.policy.asking import error, first_lists, kicked
from tests.support.client import PASSWORD, start_game
from tests.support.gammon_client import start_match
from tests.support.school import set_policy
from tests.support.site import Site


async def login_error(site, **credentials):
    return (await site.connect().try_login(**credentials))["error"]


async def hello_error(site, key=None, **fields):
    client = await site.gammon(key)
    await client.send("hello", **client.greeting(**fields))
    return (await client.receive()).get("message")


async def test_a_password_registers_only_as_the_policy_allows(site, cast):
    known = {"username": "Known", "password": PASSWORD}
    new = {"username": "New", "password": PASSWORD}
    assert await login_error(site, **known) is None

    for registration, why in ("closed", "not taking new accounts"), ("code", "need an invite code"):
        await cast.change(set_policy, registration=registration, invite_code="rook")
        refusal = await login_error(site, **new)
        assert why in refusal
        assert await login_error(site, username="Known", password="wrong") == refusal
        assert await login_error(site, **known) is None
        assert await login_error(site, **new, inviteCode="pawn")
        assert not await site.database(User.objects.named("New").exists)
    assert await login_error(site, **new, inviteCode="rook") is None


@pytest.mark.parametrize("choice", [{"guests": False}, {"members_only": True}])
async def test_with_guests_off_none_comes_in_and_those_inside_are_shown_out(site, cast, choice):
    guest, member = await cast.chess("guest", "member")
    by_key = await site.gammon_player()
    await site.database(lambda: set_policy(**choice))

    assert "does not admit guests" in await kicked(guest)
    assert "does not admit guests" in (await by_key.until("error"))["message"]
    assert await error(member, "PingC2S") is None
    people = await site.database(User.objects.count)
    refusals = [
        await login_error(site, username="Newcomer"),
        await login_error(site, token=cast.tokens["guest"]),
        await login_error(site, token=cast.tokens["guest"], watchOnly=True),
        await hello_error(site),
        await hello_error(site, pub=None),
        await hello_error(site, by_key.key),
        await hello_error(site, cast.keys["guest"]),
    ]
    assert set(refusals) == {str(joining.NO_GUESTS)}
    assert await site.database(User.objects.count) == people
    assert await hello_error(site, cast.keys["member"]) is None


async def test_a_guest_who_is_shut_out_finishes_their_game_and_gets_nothing_else(site, cast):
    guest, member, teacher, staff = await cast.chess("guest", "member", "teacher", "staff")
    await start_game(guest, member)
    await start_game(teacher, staff)
    await cast.change(set_policy, members_only=True)
    assert (await guest.try_move("e2e4"))["error"] is None

    await guest.close()
    [guest] = await cast.chess("guest")
    assert await first_lists(guest) == (["Gus"], [], [])
    [onlooker] = await cast.chess("guest", watchOnly=True)
    assert "no such game" in await error(onlooker, "SpectateGameC2S", gameId=teacher.game_id)
    await member.until("MoveS2C")
    assert (await member.try_move("e7e5"))["error"] is None
    assert (await guest.try_move("g1f3"))["error"] is None

    await member.send("ResignC2S")
    await guest.until("GameEndedS2C")
    for client in (guest, onlooker):
        assert "does not admit guests" in await kicked(client)


async def test_a_guest_who_is_shut_out_comes_back_to_their_match(site, cast):
    guest, member = await cast.gammon("guest", "member")
    for player in (guest, member):
        await player.hello(resumable=True)
    await start_match(guest, member)
    await cast.change(set_policy, guests=False)
    back = await site.gammon(cast.keys["guest"])
    await back.send("hello", **back.greeting(resumable=True))
    assert (await back.until("resume"))["matchId"] == guest.match_id


async def test_no_game_begins_with_a_guest_who_is_about_to_be_shown_out(site, cast):
    await cast.chess("guest", "member")
    guest, member = (cast.users[role].pk for role in ("guest", "member"))

    @transaction.atomic
    def claim(*pair):
        set_policy(guests=False)
        starts.claim("chess", *pair)

    for pair, why in ((guest, member), "does not admit guests"), ((member, guest), "not online"):
        with pytest.raises(Refusal, match=why):
            await site.database(lambda pair=pair: claim(*pair))


async def test_on_a_members_only_site_only_members_watch(site, cast):
    visitor, looker = await site.extended(watchOnly=True), await site.gammon()
    [member] = await cast.chess("member", watchOnly=True)
    await looker.send("lobby")
    await looker.expect("lobby")
    await cast.change(set_policy, members_only=True)

    assert "for its members" in await kicked(visitor)
    assert "for its members" in (await looker.until("error"))["message"]
    assert "for its members" in await login_error(site, watchOnly=True)
    assert "for its members" in await (await site.gammon()).refusal("lobby")
    assert await error(member, "PingC2S") is None
    assert await login_error(site, watchOnly=True, token=cast.tokens["member"]) is None


async def test_a_change_reaches_a_worker_that_hears_no_broadcast(site):
    async with Site(LocalLayer(), alone=False) as elsewhere:
        guest = await elsewhere.extended()
        await site.database(lambda: set_policy(guests=False))
        assert "does not admit guests" in await kicked(guest)


async def test_the_address_of_someone_banned_makes_nobody_new_on_either_socket(site, cast):
    await cast.gammon("member")
    assert await cast.change(moderation.ban, cast.users["member"], address_too=True)
    for refusal in (
        await login_error(site, username="Newcomer"),
        await login_error(site, username="Newcomer", password=PASSWORD),
        await hello_error(site),
        await hello_error(site, pub=None),
    ):
        assert "from this network" in refusal
    assert "banned" in await login_error(site, token=cast.tokens["member"], watchOnly=True)
    assert await login_error(site, token=cast.tokens["other member"]) is None


async def test_a_guest_who_signs_up_in_a_game_plays_on_as_the_account(site, cast):
    guest, member = await cast.chess("guest", "member")
    await start_game(guest, member)
    await cast.change(joining.convert_guest, cast.users["guest"], User(username="Augustus"), "::1")
    await cast.change(set_policy, guests=False)

    assert (await guest.try_move("e2e4"))["error"] is None
    await guest.send("ChatC2S", text="me again")
    assert (await member.until("ChatS2C"))["username"] == "Augustus"
    assert await hello_error(site, cast.keys["guest"], name="Renamed") is None
    assert (await cast.fresh("guest")).name == "Augustus"
