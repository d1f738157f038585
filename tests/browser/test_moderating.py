"""A moderator's evening, with a mouse."""

import asyncio

from playwright.async_api import expect

from tests.browser.axe import assert_accessible
from tests.support.client import PASSWORD


async def test_a_report_leads_to_a_warning_and_a_ban(server, visit, guest):
    await asyncio.to_thread(server.create_admin, "steward", PASSWORD)
    rude, polite, admin = await guest("rude"), await guest("polite"), await visit()
    await rude.start_game(polite, time="none")
    [(rude_id, game_id)] = server.sql(
        "SELECT user_id, game_id FROM games_seat s, accounts_user u "
        "WHERE u.id = user_id AND u.name = ?",
        rude.name,
    )
    await polite.page.goto(f"/report/{rude_id}/?game={game_id}")
    await polite.page.select_option("[name=category]", "abuse")
    await assert_accessible(polite.page)
    await polite.button("Send the report").click()
    await expect(polite.page.get_by_text("A moderator will look")).to_be_visible()

    await admin.page.goto("/admin/")
    await admin.page.fill("[name=username]", "steward")
    await admin.page.fill("[name=password]", PASSWORD)
    await admin.button("Log in").click()
    await admin.button(f"Warn: {rude.name}").click()
    await admin.page.get_by_label("The warning").fill("Be <b>kind")
    await admin.button("Warn").click()

    warning = rude.page.locator("#notices").get_by_text("Warning from a moderator: Be <b>kind")
    await expect(warning).to_be_visible()
    await rude.open(rude.page.url)
    await expect(warning).to_be_visible()
    await assert_accessible(rude.page)
    async with rude.page.expect_response("**/dismiss/"):
        await rude.button("OK").click()
    await rude.open(rude.page.url)
    await expect(warning).to_have_count(0)

    await admin.page.get_by_role("link", name="Announce something").click()
    await admin.page.get_by_label("Text").fill("Tea at four")
    await admin.button("Save").click()
    await polite.button("OK").click()
    await polite.open(polite.page.url)
    await expect(polite.page.get_by_text("Tea at four")).to_have_count(0)
    await assert_accessible(admin.page)
    await admin.button("Take down: Tea at four").click()

    await admin.page.get_by_role("link", name=f"{rude.name}: Rudeness").click()
    await admin.button(f"Ban: {rude.name}").click()
    await admin.page.get_by_label("Reason").fill("Still rude")
    await assert_accessible(admin.page)
    await admin.button("Ban").click()
    await expect(rude.page.locator("#stopped")).to_contain_text("UTC: Still rude")
    await expect(admin.button(f"Lift the ban: {rude.name}")).to_be_visible()
    await admin.button(f"Abort or adjudicate: {game_id}").click()
    await admin.button("Abort or adjudicate").click()
    await expect(admin.page.get_by_text(": aborted.")).to_be_visible()
