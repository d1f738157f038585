import asyncio
import json
import re

import pytest
from playwright.async_api import expect

from games.bots.backgammon import availability
from tests.browser.axe import assert_accessible
from tests.browser.visitor import GAME_URL, Visitor
from tests.support.gammon_client import GammonClient

LOBBY = "/backgammon/"
PHONE = {"viewport": {"width": 360, "height": 640}}
SOCKET = re.compile(r"^ws://[^/]+/$")
HEADS = """() => Object.values(localStorage).map(JSON.parse).map(kept => kept?.match?.n)"""


@pytest.fixture
def player(guest):
    async def in_the_lobby(**options):
        visitor = await guest(**options)
        await visitor.page.get_by_role("link", name="Backgammon").click()
        await visitor.page.wait_for_url(f"**{LOBBY}")
        await visitor.connected()
        return visitor

    return in_the_lobby


def tile(visitor, length, clock):
    return visitor.page.locator(f"[data-length='{length}'][data-clock={clock}]")


async def meet(*players):
    """Until each has checked and stored the opening roll, which takes both acks and both links."""
    for each in players:
        await each.page.wait_for_url(GAME_URL)
    for each in players:
        await each.page.wait_for_function(f"() => ({HEADS})().some(n => n >= 2)")
    assert len({each.page.url for each in players}) == 1


async def fits(visitor):
    assert await visitor.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    await assert_accessible(visitor.page)


async def tamper(visitor, change):
    """From the next load, `change` may alter each message from the server."""

    def connect(page_end):
        def from_server(frame):
            message = json.loads(frame)
            change(message)
            page_end.send(json.dumps(message))

        page_end.connect_to_server().on_message(from_server)

    await visitor.page.route_web_socket(SOCKET, connect)


async def test_a_stranger_pairs_with_one_click_and_a_name(player, visit):
    ann, stranger, onlooker = await player(), await visit(**PHONE), await visit()
    await onlooker.open(LOBBY)
    await tile(ann, 3, "speed").click()
    await stranger.open(LOBBY)
    await expect(tile(stranger, 3, "speed")).to_contain_text(f"{ann.name} waits")
    await fits(stranger)
    await tile(stranger, 3, "speed").click()
    await stranger.page.keyboard.press("Enter")
    await meet(ann, stranger)
    match = onlooker.page.locator(".running a", has_text=ann.name)
    await expect(match).to_contain_text("3 points · Speed · Rated")
    assert ann.page.url.endswith(await match.get_attribute("href"))


async def test_a_custom_seek_is_cancelled_posted_again_and_taken_from_the_list(player):
    ann, bob = await player(**PHONE), await player()
    offer = bob.button(f"Play {ann.name}: 9 points, beavers · No clock · Casual")
    await tile(ann, 7, "standard").click()
    await expect(bob.page.locator(".others li")).to_have_count(1)
    await ann.button("Cancel").click()
    await expect(bob.page.locator(".others li")).to_have_count(0)
    await ann.button("Custom").click()
    await ann.page.check("[name=length][value='9']")
    await ann.page.check("[name=clock][value=casual]")
    await ann.page.uncheck("[name=rated]")
    await ann.page.get_by_text("More options").click()
    await ann.page.check("[name=beavers]")
    await fits(ann)
    await ann.button("Find an opponent").click()
    await offer.click()
    await meet(ann, bob)


async def test_a_link_outlasts_a_reload_and_lets_in_a_friend_with_only_a_name(player, visit):
    ann, friend = await player(), await visit(**PHONE)
    await ann.page.click("[data-purpose=link]")
    await ann.button("Make the link").click()
    link = await ann.page.get_by_label("Your link").input_value()
    assert re.search(r":\d+/#c=\w+$", link)
    await ann.page.reload()
    await expect(ann.page.get_by_label("Your link")).to_have_value(link)
    await fits(ann)

    await friend.page.goto("/#c=nonsense")
    await expect(friend.toasts).to_contain_text("expired")
    await friend.page.goto(link)
    invitation = friend.page.locator("#invitation")
    await expect(invitation).to_contain_text(f"{ann.name} invites you to play3 points · Standard")
    await fits(friend)
    await invitation.get_by_label("Your name").fill(f"pal_of_{ann.name}")
    await friend.button("Accept").click()
    await meet(ann, friend)


@pytest.mark.skipif(availability.ENGINE is None, reason="There is no backgammon engine.")
async def test_both_lobbies_lead_back_to_a_match_without_taking_it_over(player):
    ann = await player()
    await ann.page.click("[data-purpose=computer]")
    await ann.button("Start the match").click()
    await meet(ann)
    tab = Visitor(await ann.page.context.new_page())
    for path in ("/", LOBBY):
        await tab.open(path)
        await expect(tab.page.locator("#return")).to_be_visible()
        assert ann.page.url.endswith(await tab.page.locator("#return").get_attribute("href"))
    await tile(tab, 1, "speed").click()
    await expect(tab.toasts).to_contain_text("Finish the game")
    await ann.connected()


async def test_a_link_accepted_before_the_login_is_answered_is_taken_up(server, guest):
    ann, host = await guest(), await GammonClient.connect(server.gammon_url)
    await (await host.hello()).send("seek", private=True)
    pressed = asyncio.Event()

    async def hold(route):
        await pressed.wait()
        await route.continue_()

    await ann.page.route("**/accounts/key/", hold)
    await ann.page.goto(f"{LOBBY}#c={(await host.until('seeking'))['id']}")
    await ann.button("Accept").click()
    pressed.set()
    assert (await host.until("matched"))["opponent"]["name"] == ann.name
    await ann.page.wait_for_url(GAME_URL)
    await host.close()


async def test_two_tabs_take_turns_and_do_not_fight(player):
    ann = await player()
    tab = Visitor(await ann.page.context.new_page())
    await tab.open(LOBBY)
    await expect(ann.button("Play here")).to_be_visible()
    await assert_accessible(ann.page)
    await ann.button("Play here").click()
    await expect(tab.button("Play here")).to_be_visible()
    await tile(ann, 1, "speed").click()
    await expect(tile(ann, 1, "speed")).to_have_attribute("aria-pressed", "true")
    await tile(ann, 1, "speed").click()
    await expect(tile(ann, 1, "speed")).to_have_attribute("aria-pressed", "false")


async def test_the_page_says_when_there_is_no_engine_and_when_a_header_is_wrong(player):
    def cheat(message):
        if message["t"] == "welcome":
            message["botEngine"] = None
        if message["t"] == "handshake":
            message["header"]["matchLength"] = 11

    ann, bob = await player(), await player()
    await tamper(ann, cheat)
    await ann.open(LOBBY)
    computer = ann.page.locator("[data-purpose=computer]")
    await expect(computer).to_be_disabled()
    await expect(computer).to_contain_text("no backgammon engine")
    for each in (ann, bob):
        await tile(each, 5, "speed").click()
    await expect(ann.page.locator("#mismatch")).to_contain_text("The header does not fit its hash")
    await assert_accessible(ann.page)


async def test_a_link_that_has_expired_leaves_its_hosts_page(server, guest):
    ann = await guest()
    await ann.open(f"{LOBBY}?friend")
    await ann.button("Make the link").click()
    link = await ann.page.get_by_label("Your link").input_value()
    server.sql("UPDATE games_invite SET expires_ms = 0 WHERE id = ?", link.rpartition("=")[2])
    await ann.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await expect(ann.toasts).to_contain_text("expired")
    await expect(ann.page.locator(".own li")).to_have_count(0)
