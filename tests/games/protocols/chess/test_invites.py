import asyncio

import pytest
from django.db.models import F

from games.live import closing, invites
from games.models import Game, Invite
from tests.support.client import start_game


async def refusal(client, **fields):
    await client.send("CreateGameC2S", **fields)
    result = await client.until("CreateGameResultS2C")
    assert result["gameId"] is None
    return result["error"]


async def answer(client, game_id, accept=True):
    await client.send("InviteResponseC2S", gameId=game_id, accept=accept)


@pytest.fixture
async def invited(site):
    """An inviter, an invitee and the invite's id."""
    inviter, invitee = await site.extended(), await site.extended()
    game_id = await inviter.invite(invitee)
    await inviter.expect("InviteSentS2C")
    return inviter, invitee, game_id


async def test_the_terms_reach_the_invitee(site):
    ann, bob = await site.extended(), await site.classic()
    await ann.send(
        "CreateGameC2S",
        requestedOpponent=bob.name.upper(),
        ownColor="Black",
        variant="chess960",
        clock={"initial": 180, "increment": 2},
        maxSecondsPerMove=30,
        spectatingEnabled=False,
    )
    info = (await bob.expect("InviteS2C"))["gameInfo"]
    assert info == (await ann.expect("CreateGameResultS2C"))["gameInfo"]
    assert (info["whitePlayer"]["username"], info["blackPlayer"]["username"]) == (
        bob.name,
        ann.name,
    )
    assert info["clock"] == {"initial": 180, "increment": 2}
    assert (info["variant"], info["maxSecondsPerMove"]) == ("CHESS960", 30)
    assert info["spectatingEnabled"] is False


async def test_an_unknown_offline_busy_or_identical_opponent_is_refused(site):
    ann, gone = await site.classic(), await site.classic()
    await gone.close()
    busy, _opponent = await site.game()
    assert "nobody" in await refusal(ann, requestedOpponent="nobody\0")
    assert "not online" in await refusal(ann, requestedOpponent=gone.name)
    assert "in a game" in await refusal(ann, requestedOpponent=busy.name)
    assert "yourself" in await refusal(ann, requestedOpponent=ann.name)
    assert "already in a game" in await refusal(busy, requestedOpponent=ann.name)


async def test_bad_terms_are_refused_and_invite_nobody(site):
    ann, bob = await site.classic(), await site.classic()
    for fields, cause in [
        ({"ownColor": "green"}, "ownColor"),
        ({"variant": "atomic"}, "variant"),
        ({"maxSecondsPerMove": "soon"}, "maxSecondsPerMove"),
        ({"clock": {"initial": 0, "increment": 0}}, "clock"),
        ({"initialFen": "8/8"}, "FEN"),
        ({"cpuOpponent": True, "difficulty": "brutal"}, "difficulty"),
    ]:
        assert cause in await refusal(ann, requestedOpponent=bob.name, **fields)
    assert await bob.drain() == []


@pytest.mark.parametrize("how", ["declined", "withdrawn", "left", "expired"])
async def test_a_closed_invite_is_reported_to_both_and_cannot_be_accepted(site, invited, how):
    inviter, invitee, game_id = invited
    if how == "declined":
        await answer(invitee, game_id, accept=False)
    elif how == "withdrawn":
        await inviter.send("WithdrawInviteC2S", gameId=game_id)
    elif how == "left":
        await inviter.send("LeaveGameC2S")
    else:
        await site.pass_time(invites.LIFETIME_MS // 1000)
    closed = {"gameId": game_id, "reason": "withdrawn" if how == "left" else how}
    assert await inviter.expect("InviteClosedS2C") == closed
    assert await invitee.expect("InviteClosedS2C") == closed
    await answer(invitee, game_id)
    assert "no such invite" in (await invitee.expect("ErrorS2C"))["message"]


async def test_a_classic_inviter_hears_a_decline_as_the_invitee_leaving(site):
    ann, bob = await site.classic(), await site.classic()
    await answer(bob, await ann.invite(bob), accept=False)
    left = await ann.expect("UserLeftS2C")
    assert (left["user"]["username"], left["reason"]) == (bob.name, "declined")
    assert await bob.drain() == []


@pytest.mark.parametrize("accept", [True, False])
async def test_only_the_invitee_can_answer(site, invited, accept):
    inviter, invitee, game_id = invited
    stranger = await site.classic()
    await answer(stranger, game_id, accept)
    assert "no such invite" in (await stranger.expect("CreateGameResultS2C"))["error"]
    await answer(inviter, game_id, accept)
    await inviter.expect("ErrorS2C")
    await invitee.send("WithdrawInviteC2S", gameId=game_id)
    await invitee.expect("ErrorS2C")
    await answer(invitee, game_id)
    await invitee.expect("JoinGameS2C")


async def test_an_invite_waits_for_an_inviter_who_reloads(site, invited):
    inviter, invitee, game_id = invited
    await inviter.close()
    await answer(invitee, game_id)
    assert "not online" in (await invitee.expect("ErrorS2C"))["message"]
    inviter = await site.extended(token=inviter.token)
    assert (await inviter.expect("InviteSentS2C"))["gameInfo"]["id"] == game_id
    other_tab = await site.extended(token=invitee.token)
    assert (await other_tab.expect("InviteS2C"))["gameInfo"]["id"] == game_id
    await answer(invitee, game_id)
    for client in (inviter, invitee, other_tab):
        assert await client.until("StartGameS2C") == {"gameId": game_id}


async def test_a_second_invite_to_one_person_replaces_the_first(invited):
    inviter, invitee, game_id = invited
    await inviter.send("CreateGameC2S", requestedOpponent=invitee.name)
    assert (await invitee.expect("InviteClosedS2C"))["gameId"] == game_id
    assert (await invitee.expect("InviteS2C"))["gameInfo"]["id"] != game_id


async def test_of_ten_invites_accepted_at_once_one_starts(site):
    host = await site.extended()
    guests = [await site.extended() for _guest in range(invites.MAX_OPEN + 1)]
    one_too_many = guests.pop()
    ids = [await host.invite(guest) for guest in guests]
    assert "Withdraw one" in await refusal(host, requestedOpponent=one_too_many.name)
    await asyncio.gather(*map(answer, guests, ids))
    heard = [[packet_type for packet_type, _data in await guest.drain()] for guest in guests]
    assert sum("StartGameS2C" in types for types in heard) == 1
    assert sum("ErrorS2C" in types for types in heard) == len(guests) - 1
    assert await site.database(Game.objects.count) == 1


async def test_two_people_can_play_again_at_once(site):
    white, black = await site.game()
    first = white.game_id
    await white.send("ResignC2S")
    await white.until("GameEndedS2C")
    assert (await start_game(black, white))["id"] != first


async def test_starting_a_game_closes_other_invites_and_a_waiting_classic_inviter_hears(site):
    waiting, popular, chosen = await site.classic(), await site.extended(), await site.classic()
    game_id = await waiting.invite(popular)
    await chosen.invite(waiting)
    await answer(popular, await chosen.invite(popular))
    assert await popular.until("InviteClosedS2C") == {"gameId": game_id, "reason": "busy"}
    left = await waiting.expect("UserLeftS2C")
    assert (left["user"]["username"], left["reason"]) == (popular.name, "busy")
    await chosen.expect("UserJoinedS2C")


async def test_old_invites_are_forgotten(site, invited):
    await site.database(closing.forget_old)
    assert await site.database(Invite.objects.count) == 1
    await site.database(
        lambda: Invite.objects.update(created_at=F("created_at") - closing.KEPT_FOR)
    )
    await site.database(closing.forget_old)
    assert await site.database(Invite.objects.count) == 0
