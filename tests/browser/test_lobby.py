import re

from playwright.async_api import expect

from tests.browser.visitor import GAME_URL, play


async def test_an_invite_is_declined_and_another_withdrawn(pair):
    ann, bob = pair
    await ann.invite(bob, time="custom", fields={"minutes": "1.5", "increment": "7"})
    await expect(bob.page.locator(".invite")).to_contain_text("1.5+7 · Casual · You play Black")
    await expect(bob.page).to_have_title(re.compile(f"^{ann.name} invites you"))
    await bob.button("Decline").click()
    await expect(ann.toasts).to_have_text(f"{bob.name} declined your invite.")

    await ann.invite(bob, time="none", color="BLACK")
    await expect(bob.page.locator(".invite")).to_contain_text("No clock · Casual · You play White")
    await ann.page.reload()
    await ann.button("Withdraw").click()
    await expect(bob.toasts).to_have_text(f"{ann.name} withdrew the invite.")
    for person in pair:
        await expect(person.page.locator(".invite")).to_have_count(0)


async def test_a_refused_invite_keeps_its_dialog_and_says_why(pair):
    ann, bob = pair
    await ann.invite(bob, fen="<b>8/8</b>")
    await expect(ann.page.get_by_role("alert")).to_contain_text("That FEN cannot be read")
    await ann.page.fill("[name=fen]", "")
    await ann.button("Send invite").click()
    await expect(ann.page.locator(".invite")).to_contain_text(f"Waiting for {bob.name}")


async def test_an_invite_reaches_the_archive_and_a_finished_game(pair):
    ann, bob = pair
    await bob.open("/games/")
    first = await ann.start_game(bob)
    await play(ann, bob, "f2f3 e7e5 g2g4 d8h4")
    await ann.page.get_by_role("link", name="New game").click()
    await expect(ann.page.locator("#lost")).to_have_text("1")
    await ann.invite(bob)
    await bob.button("Accept").click()
    await expect(bob.page).not_to_have_url(first)
    await expect(bob.page).to_have_url(GAME_URL)


async def test_a_player_who_wanders_off_is_shown_the_way_back(pair):
    ann, bob = pair
    url = await ann.start_game(bob)
    await ann.open("/")
    link = ann.page.get_by_role("link", name="Return to your game")
    await link.click()
    await expect(ann.page).to_have_url(url)
    await ann.open("/")
    await expect(link).to_be_visible()
    await bob.button("Abort").click()
    await bob.button("Yes, abort").click()
    await expect(link).to_be_hidden()


async def test_a_stranger_finds_a_game_and_watches_it_end(pair, visit):
    white, black = pair
    await white.start_game(black)
    await play(white, black, "f2f3 e7e5")
    stranger = await visit()
    await stranger.open("/")
    await expect(stranger.page.locator(".person", has_text=white.name)).to_contain_text("Playing")
    await stranger.page.locator(".pairing", has_text=white.name).click()
    await stranger.sees_moves("f3 e5")
    await expect(stranger.prompt).to_have_text("White to move")
    await stranger.click_square("g2")
    await stranger.click_square("g3")
    await play(white, black, "g2g4 d8h4")
    await stranger.sees_moves("f3 e5 g4 Qh4#")
    await expect(stranger.prompt).to_contain_text(f"{black.name} won")


async def test_a_player_can_look_at_another_game_meanwhile(pair, guest):
    white, black = pair
    url = await white.start_game(black)
    busy, opponent = await guest(), await guest()
    await busy.start_game(opponent)
    await busy.open(url)
    await white.drag("c2c4")
    await busy.sees_moves("c4")
    await expect(busy.page.get_by_role("link", name="Return to your game")).to_be_visible()
