import pytest
from playwright.async_api import expect

from tests.browser.axe import assert_accessible
from tests.support.client import PASSWORD


@pytest.fixture
def by_code(server):
    server.sql(
        "REPLACE INTO accounts_policy (id, site_name, registration, invite_code, guests, chat,"
        " members_only) VALUES (1, 'chesssite', 'code', 'rook', 1, 1, 0)"
    )
    yield
    server.sql("DELETE FROM accounts_policy")


@pytest.mark.usefixtures("by_code")
async def test_a_guest_signs_up_in_another_tab_plays_on_and_blocks_their_opponent(pair):
    guest, opponent = pair
    await guest.start_game(opponent)
    tab = await guest.page.context.new_page()
    await tab.goto("/accounts/signup/")
    await expect(tab.get_by_label("Username")).to_have_value(guest.name)
    await assert_accessible(tab)
    for name in "password1", "password2":
        await tab.fill(f"[name={name}]", PASSWORD)
    await tab.get_by_label("Invite code").fill("rook")
    async with guest.page.expect_event("load"):
        await tab.get_by_role("button", name="Sign up").click()
    await tab.close()

    await guest.connected()
    await guest.click_move("e2e4")
    await opponent.click_move("e7e5")

    await guest.page.locator("form[action$='/block/']").evaluate("form => form.submit()")
    await expect(guest.page.get_by_text("They are not told")).to_be_attached()
    await guest.page.goto("/accounts/blocks/")
    await assert_accessible(guest.page)
    await guest.button(f"Unblock {opponent.name}").click()
    await expect(guest.page.get_by_text("You have blocked nobody")).to_be_visible()
