from playwright.async_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.table import exchange, is_told


async def say(visitor, text):
    await visitor.page.get_by_label("Chat message").fill(text)
    await visitor.page.keyboard.press("Enter")


async def reads(visitor, *lines):
    await expect(visitor.page.locator(".chat .lines p")).to_have_text(list(lines))


async def test_players_and_spectators_chat_apart_during_the_game_and_after(sit, guest, visit):
    ann, rival = await sit()
    fan, stranger = await guest(), await visit()
    for spectator in (fan, stranger):
        await spectator.open(ann.page.url)
    await say(ann, "<b>Good luck</b>")
    assert (await rival.until("ChatS2C"))["text"] == "<b>Good luck</b>"
    await say(fan, "Black will win")
    await reads(stranger, f"{fan.name} Black will win")
    await expect(stranger.page.get_by_label("Chat message")).to_be_hidden()
    await expect(stranger.page.get_by_role("link", name="Sign in to chat")).to_be_visible()
    await assert_accessible(stranger.page)

    await exchange(ann, rival, "f2f3 e7e5 g2g4 d8h4")
    await ann.page.reload()
    await reads(ann, f"{ann.name} <b>Good luck</b>")
    await rival.send("ChatC2S", text="Thanks")
    await reads(ann, f"{ann.name} <b>Good luck</b>", f"{rival.name} Thanks")
    await is_told(ann, f"{rival.name} says: Thanks")
    await stranger.page.reload()
    await reads(stranger, f"{fan.name} Black will win")


async def test_a_line_that_is_too_long_is_refused_and_kept_for_mending(sit):
    ann, _rival = await sit()
    await say(ann, "a" * 141)
    await expect(ann.toasts).to_contain_text("140")
    await expect(ann.page.get_by_label("Chat message")).to_have_value("a" * 141)


async def test_a_hidden_chat_stays_hidden_and_marks_what_is_unread(sit):
    ann, rival = await sit()
    await ann.button("Chat").click()
    await ann.open(ann.page.url)
    await rival.send("ChatC2S", text="Hello?")
    await reads(ann, f"{rival.name} Hello?")
    await expect(ann.page.locator(".chat")).to_be_hidden()
    await expect(ann.page.locator("#announcements")).not_to_contain_text("Hello?")
    await rival.send("ChatC2S", text="Anyone?")
    await ann.page.locator("#chat-toggle.unread").click()
    await expect(ann.page.locator(".chat").get_by_text("Anyone?")).to_be_visible()
    await expect(ann.page.locator(".unread")).to_have_count(0)
