"""What moderators do reaches both sockets, on a worker that hears no broadcast too."""

import io
from datetime import timedelta

import pytest
from django.core.management import call_command

from accounts import moderation
from accounts.models import Classroom, Deed, LastAddress, Pupil, Token, User
from games.live import moderating
from games.sockets.layer import LocalLayer
from tests.support.client import start_game
from tests.support.site import Site

AN_HOUR = timedelta(hours=1)
WARNING = "Warning from a moderator: Be kind"


@pytest.fixture
async def deaf(site, monkeypatch):
    monkeypatch.setattr("games.live.worker.NEWS_INTERVAL_S", 0.05)
    async with Site(LocalLayer(), alone=False) as deaf:
        yield deaf


async def do(site, act, client, **terms):
    await site.database(lambda: act(User.objects.get(name=client.name), **terms))


async def notice(client):
    """The next one, in whichever way this kind of client gets it."""
    if hasattr(client, "pub"):
        return (await client.until("error", lambda error: "kind" in error))["message"]
    if client.extended:
        return (await client.until("NoticeS2C"))["message"]
    return (await client.until("CreateGameResultS2C"))["error"]


async def test_an_announcement_reaches_every_socket_once(site, deaf):
    clients = []
    for each in (site, deaf):
        onlooker = await each.gammon()
        await onlooker.send("lobby")
        await onlooker.expect("lobby")
        clients += [onlooker, await each.classic(), await each.extended(watchOnly=True)]
        clients += [*await each.game(), *await each.match()]
    await site.database(lambda: moderation.announce("Tea", length=AN_HOUR))
    for each in (site, deaf, site, deaf):
        await each.worker.poll_news()
    for client in clients:
        assert await notice(client) == "Tea"
        assert "Tea" not in str(await client.drain())


async def test_a_warning_reaches_its_person_alone_and_is_not_repeated(site, deaf):
    bystander = await deaf.extended()
    clients = [await deaf.classic(), await deaf.extended(), await deaf.gammon_player()]
    for client in clients:
        await do(site, moderation.warn, client, reason="Be kind")
    assert [await notice(client) for client in clients] == [WARNING] * 3
    assert await bystander.drain() == []
    await deaf.database(int)  # the writer has stored that they were heard
    assert await (await site.extended(token=clients[1].token)).drain() == []


async def test_a_warning_waits_for_someone_who_is_away(site):
    classic, gammon = await site.classic(), await site.gammon_player()
    for client in (classic, gammon):
        await client.close()
        await do(site, moderation.warn, client, reason="Be kind")
    assert await notice(await site.classic(token=classic.token)) == WARNING
    error = await (await site.gammon_player(gammon.key)).expect("error")
    assert (error["kind"], error["message"]) == ("warning", WARNING)


async def test_a_pupil_with_no_chat_still_hears_the_moderators(site):
    def enrol():
        user = User.objects.create_user("otter7")
        Pupil.objects.create(user=user, classroom=Classroom.objects.create(), real_name="Ann")
        return Token.issue(user, "test")[1]

    client = await site.extended(token=await site.database(enrol))
    await do(site, moderation.warn, client, reason="Be kind")
    await site.database(lambda: moderation.announce("Tea", length=AN_HOUR))
    assert [await notice(client), await notice(client)] == [WARNING, "Tea"]


async def test_a_mute_holds_on_an_open_socket_until_it_is_lifted(site, deaf):
    white, black = await deaf.extended(), await site.extended()
    await start_game(white, black)
    await do(site, moderation.mute, white, reason="Rude")
    assert await notice(white) == "You are muted: Rude"
    await white.send("ChatC2S", text="unheard")
    assert (await white.until("ErrorS2C"))["message"] == "You are muted: Rude"
    await do(site, moderation.lift_mute, white, reason="Sorry said")
    assert await notice(white) == "You may chat again: Sorry said"
    await white.send("ChatC2S", text="heard")
    assert (await black.until("ChatS2C"))["text"] == "heard"


async def test_a_muted_player_leaves_without_a_last_word(site):
    white, black = await site.game()
    await do(site, moderation.mute, white)
    await white.send("LeaveGameC2S", reason="Pigeon")
    assert (await black.until("UserLeftS2C"))["reason"] is None


async def test_a_ban_refuses_the_key_and_new_ones_from_that_address(site, deaf):
    player = await deaf.gammon_player()
    await do(site, moderation.ban, player, reason="Rude", length=AN_HOUR, address_too=True)
    error = await player.until("error")
    assert (error["kind"], error["message"][-9:]) == ("kick", "UTC: Rude")

    again, fresh = await site.gammon(player.key), await site.gammon()
    assert "banned until" in await again.refusal("hello", **again.greeting())
    for fields in ({}, {"pub": None}):
        assert "this network" in await fresh.refusal("hello", **fresh.greeting(**fields))
    assert "this network" in (await site.connect().try_login(username="Again"))["error"]

    await site.database(lambda: User.objects.update(banned_until=User.objects.get().date_joined))
    await again.hello()


async def test_every_socket_login_is_remembered_for_an_address_ban(site):
    clients = [await site.classic(), await site.account(), await site.gammon_player()]
    clients.append(await site.gammon_player(pub=None))
    assert await site.database(LastAddress.objects.count) == len(clients)
    await clients[0].close()
    await site.database(
        lambda: LastAddress.objects.update(seen_at=User.objects.first().date_joined - 25 * AN_HOUR)
    )
    await site.database(moderating.tidy)
    assert await site.database(LastAddress.objects.count) == len(clients) - 1


async def test_the_kick_command_reaches_everyone_showing_the_name_and_is_logged(site):
    players = [await site.gammon_player(name=name) for name in ("Big Al", "big al", "Al")]
    out = io.StringIO()
    await site.worker.read(lambda: call_command("kick", "BIG AL", reason="Bedtime", stdout=out))
    assert out.getvalue() == "Kicked Big Al.\nKicked big al.\n"
    for player in players[:2]:
        assert await player.until("error") == {"t": "error", "kind": "kick", "message": "Bedtime"}
    assert await players[2].drain() == []
    logged = await site.database(list, Deed.objects.all())
    assert [(deed.author, deed.action) for deed in logged] == [("(command line)", "kick")] * 2
