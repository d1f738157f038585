import re

from django.template.loader import render_to_string
from playwright.async_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.visitor import GAME_URL, Visitor, Wire, play
from tests.support.client import PASSWORD


def tile(visitor, clock):
    return visitor.page.locator(f"[data-clock='{clock}']")


async def choose(visitor, purpose):
    await visitor.page.click(f"[data-purpose={purpose}]")


async def meet(*players):
    for player in players:
        await player.page.wait_for_url(GAME_URL)
    assert len({player.page.url for player in players}) == 1


async def make_link(host):
    await choose(host, "link")
    await host.button("Make the link").click()
    await host.page.wait_for_url(re.compile("/play/"))
    await host.connected()
    return host.page.url


async def test_a_stranger_pairs_with_one_click_and_a_name(guest, visit):
    ann, stranger = await guest(), await visit()
    await tile(ann, "3+2").click()
    await stranger.open("/")
    await expect(tile(stranger, "3+2")).to_contain_text(f"{ann.name} waits")
    await expect(stranger.page.locator("#online")).to_have_text("1")
    await assert_accessible(stranger.page)
    await tile(stranger, "3+2").click()
    await assert_accessible(stranger.page)
    await stranger.page.keyboard.press("Enter")
    await meet(ann, stranger)


async def test_a_custom_seek_is_corrected_posted_and_accepted_from_the_list(pair):
    ann, bob = pair
    await choose(ann, "seek")
    await ann.page.check("[name=time][value=custom]")
    await ann.page.fill("[name=minutes]", "999")
    await ann.button("Find an opponent").click()
    await expect(ann.page.get_by_role("alert")).to_contain_text("15 seconds to 3 hours")
    await assert_accessible(ann.page)
    await ann.page.fill("[name=minutes]", "7")
    await ann.button("Find an opponent").click()
    await bob.button(f"Play {ann.name}: 7+10 · Casual").click()
    await meet(ann, bob)


async def test_two_tabs_share_one_seek_through_a_reconnection(pair):
    ann, bob = pair
    tab = Visitor(await ann.page.context.new_page())
    wire = await Wire.tap(tab)
    await tab.open("/")
    await tile(ann, "15+10").click()
    await expect(tile(tab, "15+10")).to_have_attribute("aria-pressed", "true")
    await ann.page.close()
    wire.loses_incoming = True
    await wire.cut()
    await expect(tab.page.locator("body")).to_have_attribute("data-link", "lost")
    wire.loses_incoming = False
    await tab.connected()
    await expect(tab.page.locator(".own li")).to_have_count(1)
    listed = bob.page.locator(".seeks li", has_text=ann.name)
    await expect(listed).to_have_count(1)
    await assert_accessible(tab.page)
    await tile(tab, "15+10").click()
    await expect(listed).to_have_count(0)
    await expect(tab.page.locator(".own li")).to_have_count(0)


async def test_a_friend_with_no_account_plays_by_link_once_the_host_is_back(guest, visit):
    host, friend = await guest(), await visit()
    link = await make_link(host)
    await assert_accessible(host.page)
    # As on a plain-HTTP address.
    await host.page.evaluate("delete Navigator.prototype.clipboard")
    await host.button("Copy").click()
    await expect(host.toasts).to_have_text("The link is copied.")
    await host.page.goto("about:blank")
    await friend.open(link)
    await expect(friend.page.locator("#away")).to_be_visible()
    await assert_accessible(friend.page)
    await friend.page.fill("[name=name]", "Friend")
    await friend.button("Play").click()
    await expect(friend.page.locator("#patience")).to_contain_text("starts as soon as")
    await host.page.goto(link, wait_until="commit")
    await meet(host, friend)


async def test_a_cancelled_link_is_gone(guest):
    host = await guest()
    link = await make_link(host)
    await host.button("Cancel").click()
    await expect(tile(host, "1+0")).to_be_visible()
    assert (await host.page.request.get(link)).status == 410


async def test_a_challenge_by_name_is_sent_and_expires(pair, server):
    ann, bob = pair
    await ann.open("/?challenge=nobody")
    await ann.button("Send invite").click()
    await expect(ann.page.get_by_role("alert")).to_contain_text("nobody of that name")
    await ann.page.fill("[name=opponent]", bob.name)
    await ann.button("Send invite").click()
    await expect(bob.page.locator(".invite")).to_contain_text(f"{ann.name} invites you")
    await assert_accessible(bob.page)
    server.sql("UPDATE games_invite SET expires_ms = 0 WHERE status = 'open'")
    await expect(ann.toasts).to_have_text(f"The invite to play {bob.name} has expired.")
    await expect(bob.page.locator(".invite")).to_have_count(0)


async def test_a_stranger_plays_the_computer_from_one_dialog(visit):
    stranger, onlooker = await visit(), await visit()
    await stranger.open("/")
    await choose(stranger, "computer")
    await stranger.page.fill("[name=guest_name]", "Stranger")
    await assert_accessible(stranger.page)
    await stranger.button("Start the game").click()
    await stranger.page.wait_for_url(GAME_URL)
    await onlooker.open("/")
    game = onlooker.page.locator(".pairing", has_text="Stranger")
    await expect(game).to_contain_text("Computer (easy)")
    await expect(onlooker.page.locator("#playing")).to_have_text(re.compile("[1-9]"))


async def test_an_account_seeks_rated_games_until_it_switches(visit):
    ann = await visit()
    await ann.sign_up("Switcher")
    await tile(ann, "30+0").click()
    await expect(ann.page.locator(".own li")).to_contain_text("30+0 · Rated")
    await assert_accessible(ann.page)
    await ann.button("Cancel your 30+0 seek").click()
    await expect(ann.page.locator(".own li")).to_have_count(0)
    await ann.page.get_by_role("radio", name="Casual").check()
    await ann.open("/")
    await tile(ann, "30+0").click()
    await expect(ann.page.locator(".own li")).to_contain_text("30+0 · Casual")


async def test_signing_out_on_another_device_leaves_the_game_alone(visit, guest):
    ann, phone, bob = await visit(), await visit(), await guest()
    await ann.sign_up("TwoDevices")
    await phone.page.goto("/accounts/login/")
    await phone.page.fill("[name=username]", ann.name)
    await phone.page.fill("[name=password]", PASSWORD)
    await phone.button("Sign in").click()
    await phone.connected()
    await ann.start_game(bob)
    await meet(ann, phone)
    await phone.page.click(".menu summary")
    await phone.button("Sign out").click()
    await expect(phone.page.get_by_role("link", name="Sign in", exact=True)).to_be_visible()
    await play(ann, bob, "e2e4 e7e5")
    await ann.sees_moves("e4 e5")


async def test_the_account_and_error_pages_are_accessible(visit):
    ann = await visit()
    for name in ("login", "signup", "guest"):
        await ann.page.goto(f"/accounts/{name}/")
        await assert_accessible(ann.page)
    await ann.sign_up("Reader")
    for name in ("password", "tokens"):
        await ann.page.goto(f"/accounts/{name}/")
        await assert_accessible(ann.page)

    async def as_found(route):
        # Chromium logs a 404 as an error, which would fail the test.
        await route.fulfill(response=await route.fetch(), status=200)

    for path in ("/nowhere", "/play/aaaaaaaa"):
        await ann.page.route(f"**{path}", as_found)
        await ann.page.goto(path)
        await assert_accessible(ann.page)

    for name in ("400", "403", "403_csrf", "500"):
        page = render_to_string(f"{name}.html")
        await ann.page.route(
            f"**/{name}",
            lambda route, _, page=page: route.fulfill(body=page, content_type="text/html"),
        )
        await ann.page.goto(f"/{name}")
        await assert_accessible(ann.page)
