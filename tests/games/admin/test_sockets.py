"""What an admin does reaches open sockets."""

import asyncio

import pytest

from tests.accounts.visiting import is_open, visiting
from tests.games.admin.forms import GAMES, INVITES, USERS, action, passwords
from tests.support.client import PASSWORD, play, start_game
from tests.support.server import Server

KICKED, SIGNED_OUT = (4001, "kicked"), (4002, "signed out")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("admin"), "serve") as server:
        server.create_admin("boss", PASSWORD)
        yield server


@pytest.fixture
async def site(server):
    async with visiting(server) as site:
        yield site


@pytest.fixture
async def admin(site):
    return await site.browser().sign_in("boss")


async def member(site):
    """A browser, and a socket each by cookie, password and token."""
    browser = await site.browser().sign_up()
    secret, _revoke = await browser.new_token()
    by_password = await site.login(username=browser.name, password=PASSWORD)
    return browser, [await site.tab(browser), by_password, await site.login(token=secret)]


async def test_a_kick_closes_all_of_a_users_sockets_and_they_may_come_back(site, admin):
    browser, sockets = await member(site)
    bystander = await site.login()
    await admin.accepted(USERS, **action("kick", site.user_id(browser.name), reason="Bedtime"))
    for socket in sockets:
        assert await socket.expect("KickS2C") == {"initiator": "boss", "reason": "Bedtime"}
        assert await socket.closed() == KICKED
    await bystander.until(
        "UserListS2C", lambda users: all(user["username"] != browser.name for user in users)
    )
    assert await is_open(await site.tab(browser))


async def test_a_kicked_player_comes_back_to_their_game(site, admin):
    white, black = await site.login(extended=True), await site.login(extended=True)
    await start_game(white, black)
    await admin.accepted(USERS, **action("kick", site.user_id(white.name)))
    assert (await white.until("KickS2C"))["reason"] is None
    assert (await black.until("AwayS2C"))["color"] == "WHITE"
    back = await site.login(token=white.token, extended=True)
    assert (await back.until("GameS2C"))["id"] == white.game_id
    assert (await play(back, black, "e2e4"))["san"] == "e4"


async def test_the_kick_command_reaches_the_running_server(site):
    guest = await site.login()
    done = await asyncio.to_thread(
        site.server.manage, "kick", guest.name.upper(), "--reason", "Bedtime"
    )
    assert done.stdout == f"Kicked {guest.name}.\n"
    assert (await guest.expect("KickS2C"))["reason"] == "Bedtime"
    assert await guest.closed() == KICKED


async def test_a_ban_closes_sockets_and_refuses_every_way_in_until_lifted(site, admin):
    browser, sockets = await member(site)
    name, token, pk = browser.name, sockets[2].token, site.user_id(browser.name)
    await admin.accepted(USERS, **action("ban", pk, reason="Rude"))

    for socket in sockets:
        assert (await socket.expect("KickS2C"))["reason"] == "You are banned: Rude"
        assert await socket.closed() == KICKED
    assert await site.refusal(username=name, password=PASSWORD) == "You are banned: Rude"
    assert await site.refusal(token=token) == "You are banned: Rude"
    assert "not signed in" in await site.refusal(browser)
    assert (await browser.get("/accounts/tokens/")).status_code == 302

    await admin.accepted(USERS, **action("lift_ban", pk))
    await site.login(username=name, password=PASSWORD)
    await site.login(token=token)
    await site.tab(browser)


@pytest.mark.parametrize(
    "fields",
    [passwords(PASSWORD * 2), {"usable_password": "false", "unset-password": "yes"}],
    ids=["changed", "disabled"],
)
async def test_resetting_a_password_voids_all_that_came_of_the_old_one(server, site, admin, fields):
    browser, (tab, by_password, by_token) = await member(site)
    pk = site.user_id(browser.name)
    server.sql("INSERT INTO accounts_key (user_id, pub, private) VALUES (?, ?, '')", pk, str(pk))
    await admin.accepted(f"{USERS}{pk}/password/", **fields)
    assert await tab.closed() == await by_password.closed() == await by_token.closed() == SIGNED_OUT
    assert not server.sql("SELECT pub FROM accounts_key WHERE user_id = ?", pk)


@pytest.mark.parametrize("by", ["action", "page"])
async def test_deleting_a_user_closes_their_sockets_and_invites(site, admin, by):
    browser, sockets = await member(site)
    invitee = await site.login(extended=True)
    invite_id = await sockets[0].invite(invitee)
    pk = site.user_id(browser.name)
    if by == "action":
        await admin.accepted(USERS, **action("delete_selected", pk, post="yes"))
    else:
        await admin.accepted(f"{USERS}{pk}/delete/", post="yes")
    assert [await socket.closed() for socket in sockets] == [SIGNED_OUT] * 3
    assert await invitee.expect("InviteClosedS2C") == {"gameId": invite_id, "reason": "withdrawn"}


@pytest.mark.parametrize(
    ("result", "reason"),
    [("*", "aborted"), ("1-0", "adjudicated"), ("0-1", "adjudicated"), ("1/2-1/2", "adjudicated")],
)
async def test_a_verdict_reaches_players_and_spectators(site, admin, result, reason):
    white, black, spectator = [await site.login(extended=True) for _n in range(3)]
    await start_game(white, black)
    await play(white, black, "e2e4", "e7e5")
    await spectator.send("SpectateGameC2S", gameId=white.game_id)
    await spectator.until("GameS2C")
    await admin.accepted(GAMES, **action("end", white.game_id, result=result))
    for socket in (white, black, spectator):
        ended = await socket.until("GameEndedS2C")
        assert (ended["result"], ended["reason"]) == (result, reason)


async def test_a_withdrawn_invite_closes_for_both_people(site, admin):
    inviter, invitee = await site.login(extended=True), await site.login(extended=True)
    invite_id = await inviter.invite(invitee)
    await admin.accepted(f"{INVITES}?q={inviter.name}", **action("withdraw", invite_id))
    for socket in (inviter, invitee):
        assert await socket.until("InviteClosedS2C") == {"gameId": invite_id, "reason": "withdrawn"}
