import re

import pytest
from playwright.async_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.table import PHONE
from tests.browser.visitor import play
from tests.support.client import PASSWORD

ROSTER = "Otters;\r\nForename;Surname\r\nZoë;Müller\r\n;\r\nSam;Lee\r\nSam;Lee\r\n"


async def sign_in(visitor, name, password):
    visitor.name = name
    if "/accounts/login/" not in visitor.page.url:
        await visitor.page.goto("/accounts/login/")
    await visitor.page.fill("[name=username]", name)
    await visitor.page.fill("[name=password]", password)
    await visitor.button("Sign in").click()
    await visitor.connected()


async def cards_on(page):
    await expect(page.get_by_role("heading", name="Login cards")).to_be_visible()
    cards = await page.locator(".login-card").all()
    return [await card.locator("h2, .username, .password").all_inner_texts() for card in cards]


@pytest.fixture
async def teacher(server, visit):
    server.create_admin("head", PASSWORD)
    head, teacher = await visit(), await visit()
    await teacher.sign_up("teacher")
    await sign_in(head, "head", PASSWORD)
    await head.page.goto("/admin/accounts/classroom/")
    await head.page.locator(".object-tools").get_by_role("link", name="Teachers").click()
    await head.page.get_by_label("Username").fill("teacher")
    await head.button("Make a teacher").click()
    await expect(head.page.get_by_text("teacher is a teacher")).to_be_visible()
    await head.page.close()
    return teacher


async def test_a_teachers_first_ten_minutes(teacher, visit, server):
    page = teacher.page

    def link(name):
        return page.locator("#content").get_by_role("link", name=name)

    await teacher.open("/")
    await page.locator(".menu summary").click()
    await page.get_by_role("link", name="Classes").click()
    await link("Add class").click()
    await page.get_by_label("Name:").fill("Year 7")
    await teacher.button("Save").click()

    await page.get_by_label("Type or paste").fill("Zoë\tMüller\nSam\tLee")
    await teacher.button("Check the list").click()
    await expect(page.get_by_role("alert")).to_contain_text("no heading says which is the name")
    await assert_accessible(page)
    await page.get_by_label("Type or paste").clear()
    file = {"name": "7.csv", "mimeType": "text/csv", "buffer": ROSTER.encode("cp1252")}
    await page.get_by_label("Or choose a file").set_input_files(file)
    await teacher.button("Check the list").click()
    await expect(page.locator(".names li")).to_have_text(["Zoë Müller", "Sam Lee", "Sam Lee"])
    await teacher.button("Create accounts and cards").click()

    cards = await cards_on(page)
    await page.reload()
    assert await cards_on(page) == cards
    await assert_accessible(page)
    await page.evaluate("addEventListener('beforeprint', () => (document.title = 'Printing'))")
    await teacher.button("Print the cards").click()
    await expect(page).to_have_title("Printing")
    await page.emulate_media(media="print")
    printed = await page.locator("body").inner_text()
    assert printed.split() == (await page.locator(".login-cards").inner_text()).split()
    await page.emulate_media(media="screen")

    zoe, sam = await visit(), await visit()
    await sign_in(zoe, *cards[0][1:])
    await sign_in(sam, *cards[1][1:])
    game = await zoe.start_game(sam)
    await play(zoe, sam, "f2f3 e7e5")
    await expect(sam.page.locator("body")).not_to_contain_text("Müller")
    await link("Done").click()
    await expect(link("Playing now")).to_have_count(2)
    await play(zoe, sam, "g2g4 d8h4")
    await zoe.sees_moves("f3 e5 g4 Qh4#")

    await link("Zoë Müller").click()
    line = page.locator(".pupil-games tbody tr")
    await expect(line).to_have_text(re.compile(rf"Chess\s+Sam Lee \({sam.name}\)\s+Lost"))
    await line.get_by_role("link").click()
    await expect(page).to_have_url(game)
    await teacher.sees_moves("f3 e5 g4 Qh4#")

    await page.go_back()
    await teacher.button(f"New password: {zoe.name}").click()
    await teacher.button("Make new passwords").click()
    ((name, username, password),) = await cards_on(page)
    assert [name, username] == cards[0][:2]
    await expect(zoe.page).to_have_url(re.compile(r"/accounts/login/\?next="))
    await sign_in(zoe, username, password)
    await expect(zoe.page).to_have_url(game)
    assert "Müller" not in server.log


async def test_on_a_phone_the_admins_lists_name_each_value_and_do_not_scroll(server, visit, log_in):
    server.create_admin("pocket", PASSWORD)
    admin, player = await visit(**PHONE), await log_in(username="M" * 30)
    await player.send("CreateGameC2S", cpuOpponent=True, ownColor="WHITE")
    await player.until("GameS2C")
    await sign_in(admin, "pocket", PASSWORD)
    for path in ("games/game/", "accounts/user/?q=MMMM"):
        await admin.page.goto(f"/admin/{path}")
        results = admin.page.locator(".results")
        assert await results.evaluate("el => el.scrollWidth - el.clientWidth") == 0
    label = "el => getComputedStyle(el, '::before').content"
    assert "Role" in await results.locator(".field-role").first.evaluate(label)
    await assert_accessible(admin.page)

    await admin.page.goto("/admin/accounts/user/?q=pocket")
    await results.get_by_role("link", name="pocket").click()
    await admin.page.get_by_role("checkbox", name="Can view report").check()
    assert await admin.page.evaluate("document.documentElement.scrollWidth") <= 360
    await assert_accessible(admin.page)

    event = server.shell(
        "from tests.games.tournaments.events import make_event;"
        "print(make_event(names=1, by=User.objects.get(name='pocket'), audience='link').pk)"
    )
    await admin.page.goto(f"/admin/games/tournament/{event.strip()}/change/")
    rulings = admin.page.get_by_role("region", name="Rulings")
    assert await rulings.evaluate("el => el.scrollWidth - el.clientWidth") == 0
    assert "Action" in await rulings.get_by_text("Player added").evaluate(label)
    await assert_accessible(admin.page)
