import pytest
from playwright.async_api import expect

from tests.browser.axe import assert_accessible
from tests.mail.test_erasing import unzip
from tests.support.client import PASSWORD
from tests.support.mailbox import Mailbox, link_in
from tests.support.server import Server

NEW_PASSWORD = "rook-lifts-late-9"


@pytest.fixture
def post():
    with Mailbox() as post:
        yield post


@pytest.fixture
def server(chromium, post, tmp_path):
    with Server(tmp_path, EMAIL_URL=post.url) as server:
        yield server


async def test_adding_an_address_resetting_downloading_and_leaving(visit, post):
    ann = await visit(viewport={"width": 360, "height": 640})
    page = ann.page

    async def go(name):
        await page.get_by_role("link", name=name).click()

    async def submit(button, **fields):
        for name, value in fields.items():
            await page.fill(f"[name={name}]", value)
        await ann.button(button).click()

    await ann.sign_up("Ann")
    await page.click(".menu summary")
    await go("Your account")
    await go("Add an address")
    email = "a-rather-long-mailbox-name-that-has-to-wrap@example.org"
    await submit("Send the link", email=email, password=PASSWORD)
    await page.goto(link_in(await post.next_to(email)))
    await submit("Confirm your address")
    await expect(page.locator(".settings")).to_contain_text(email)
    await assert_accessible(page)
    assert await page.evaluate("document.documentElement.scrollWidth") == 360

    await page.context.clear_cookies()
    await page.goto("/accounts/login/")
    await go("Forgot your password?")
    await submit("Send the link", email=email)
    await page.goto(link_in(await post.next_to(email)))
    await submit("Set the password", new_password1=NEW_PASSWORD, new_password2=NEW_PASSWORD)
    await ann.connected()

    await page.goto("/accounts/")
    async with page.expect_download() as download:
        await go("Download everything")
    assert email in unzip((await (await download.value).path()).read_bytes())["profile.json"]
    await go("Delete account")
    await expect(page.locator("h1")).to_have_text("Delete your account")
    await assert_accessible(page)
    await submit("Delete my account", confirm="delete my account", password=NEW_PASSWORD)
    await expect(page.locator("h1")).to_have_text("Your account is deleted")
