import re
from datetime import UTC, datetime

from playwright.async_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.table import PHONE
from tests.browser.visitor import GAME_URL, play

NAME = 'Ann\'s "Big" <night>'


async def test_a_club_night_runs_from_the_form_to_the_podium(visit, guest):
    arbiter = await visit()
    await arbiter.sign_up("Arbiter")
    desk = arbiter.page
    await desk.get_by_role("link", name="Tournaments").click()
    await desk.get_by_role("link", name="New tournament").click()
    await desk.get_by_label("Name").fill(NAME)
    await desk.get_by_label("Rounds", exact=True).fill("2")
    await arbiter.button("Create the tournament").click()
    await arbiter.connected()
    address = await desk.input_value("#address")

    await arbiter.button("Start the tournament").click()
    await expect(desk.locator("#refusal")).to_contain_text(re.compile("two", re.IGNORECASE))

    # People join while the arbiter is half-way through a name.
    await desk.get_by_text("Add players").click()
    await desk.get_by_label("Their name").fill("Aaron")
    anna, zoe = await guest("anna", **PHONE), await guest("zoe")
    for player in (anna, zoe):
        await player.open(address)
        await player.button("Join").click()
        await expect(player.page.locator("tr.own")).to_contain_text(player.name)
    await expect(desk.locator(".standings tbody th")).to_have_count(2)
    await desk.keyboard.type(" Visitor")
    await desk.keyboard.press("Tab")
    await desk.keyboard.type("2100\nMia Vistor\n")
    await expect(desk.locator(".standings tbody th")).to_have_count(4)
    await desk.get_by_role("link", name="Players").click()
    await arbiter.button("Change: Mia Vistor").click()
    await desk.get_by_label("Name", exact=True).fill("Mia Visitor")
    await desk.keyboard.press("Enter")
    await expect(arbiter.button("Change: Mia Visitor")).to_be_visible()
    await arbiter.open(address)

    # One waits on the event's page and one in the lobby. Seeded second and fourth, they meet.
    await zoe.open("/")
    await expect(zoe.page.locator(".events")).to_contain_text(NAME)
    await arbiter.button("Start the tournament").click()
    for player in (anna, zoe):
        await player.page.wait_for_url(GAME_URL)
        await player.connected()
    await expect(anna.page.locator(".terms")).to_contain_text(f"{NAME}, round 1")
    await expect(anna.button("Resign")).to_be_visible()
    await play(zoe, anna, "f2f3 e7e5 g2g4 d8h4")
    await anna.page.get_by_role("link", name="Back to the tournament").click()

    await desk.get_by_label("Board and result").fill("1 0")
    await desk.keyboard.press("Enter")
    await expect(arbiter.toasts).to_contain_text("Board 1: Aaron Visitor 0\N{EN DASH}1 Mia Visitor")
    await arbiter.button("Change: board 1").click()
    await assert_accessible(desk)
    await desk.get_by_role("button", name="White won").click()
    await arbiter.button("Start round 2").click()

    await expect(anna.page.locator("#own")).to_contain_text("against Aaron Visitor. Go to board 1")
    await assert_accessible(anna.page)
    assert await anna.page.evaluate("document.documentElement.scrollWidth") <= 360
    await zoe.page.goto(f"{address}/projector")
    await expect(zoe.page.get_by_role("table", name="Round 2")).to_contain_text(anna.name)

    await expect(desk.get_by_role("table", name="Round 2")).to_be_visible()
    await assert_accessible(desk)
    await arbiter.button("1\N{EN DASH}0").first.click()
    await arbiter.button("½\N{EN DASH}½").last.click()
    for page in (desk, anna.page, zoe.page):
        await expect(page.locator(".podium .step-1")).to_contain_text(anna.name)
    await assert_accessible(zoe.page)

    await anna.page.get_by_role("link", name="Log").click()
    await expect(anna.page.locator(".rulings")).to_contain_text(
        "Result corrected, round 1, board 1"
    )


async def test_the_projector_turns_through_a_list_that_does_not_fit(visit, server):
    made = server.shell(
        "from tests.games.tournaments.events import make_event;"
        "print(make_event(names=30, audience='link').pk)"
    )
    page = (await visit()).page
    await page.clock.install()
    await page.goto(f"/tournaments/{made.strip()}/projector")
    await expect(page.locator(".page")).to_have_text("1 / 3")
    seen = []
    for _page in range(3):
        rows = page.locator("tbody tr:visible")
        await expect(rows.last).to_be_in_viewport(ratio=1)
        seen += await rows.locator("th").all_inner_texts()
        await page.clock.fast_forward(8000)
    assert seen == [f"Visitor {number}" for number in range(1, 31)]


async def test_a_start_is_typed_and_shown_in_the_organisers_own_time(visit):
    organiser = await visit(timezone_id="Asia/Kolkata", locale="en-GB")
    await organiser.sign_up("Timekeeper")
    page, typed = organiser.page, f"{datetime.now(UTC).year + 2}-03-04T19:30"
    await page.goto("/tournaments/new/")
    await page.get_by_label("Name").fill("Later")
    await page.get_by_label("Starts", exact=True).fill(typed)
    await assert_accessible(page)
    await organiser.button("Create the tournament").click()
    await expect(page.locator("#about time")).to_contain_text("19:30")
    stored = await page.locator("#about time").get_attribute("datetime")
    assert datetime.fromisoformat(stored) == datetime.fromisoformat(f"{typed}+05:30")
    await expect(page.get_by_role("timer")).to_contain_text("days")
    await page.get_by_role("link", name="Settings").click()
    await expect(page.get_by_label("Starts", exact=True)).to_have_value(typed)
