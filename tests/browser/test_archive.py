import re

from playwright.async_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.visitor import GAME_URL
from tests.games.archive.files import BIG_NIGHT

PHONE = {"width": 360, "height": 640}


async def assert_fit_for_all(page):
    await assert_accessible(page)
    assert await page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


async def test_a_game_is_imported_found_and_replayed_on_a_phone(visit):
    visitor = await visit(viewport=PHONE)
    await visitor.sign_up("Archivist")
    page = visitor.page
    await page.click(".overflow summary")
    await page.get_by_role("link", name="Games", exact=True).click()
    await page.get_by_role("link", name="Import", exact=True).click()

    file = page.get_by_label("Or choose a file")
    await file.set_input_files({"name": "a.pgn", "mimeType": "text/plain", "buffer": b" " * 2**20})
    assert "more than 1 MB" in await file.evaluate("input => input.validationMessage")
    await file.set_input_files([])

    await page.get_by_label("Paste PGN").fill("1. e4 e5\n2. Ke3")
    await visitor.button("Import").click()
    await expect(page.locator(".errorlist")).to_contain_text("line 2: 2. Ke3 is not legal")
    await assert_fit_for_all(page)
    await page.get_by_label("Paste PGN").fill(BIG_NIGHT.replace("Bob", "Bobrovnikov" * 9))
    await visitor.button("Import").click()
    await page.wait_for_url(GAME_URL)

    await page.goto("/games/")
    await page.get_by_label("Player", exact=True).fill("bobrov")
    await page.get_by_text("Game, result, date and more").click()
    await page.get_by_label("Speed").select_option("Blitz")
    await visitor.button("Search").click()
    await page.wait_for_url(re.compile("speed=blitz"))
    await expect(page.locator(".past-game")).to_contain_text('Imported “Ann\'s "Big" night')
    await assert_fit_for_all(page)
    await page.locator(".past-game").click()
    await visitor.sees_moves("e4 e5")


async def test_the_leaderboard_leads_to_a_profile_and_its_games(visit, server):
    server.shell(
        "from tests.support.cast import *;"
        "make_game(make_user('W' * 32), make_user('rated.pgn'), *FOOLS_MATE, rated=True)"
    )
    page = (await visit(viewport=PHONE)).page
    await page.goto("/leaderboard/")
    await assert_fit_for_all(page)
    await page.get_by_role("table", name="Classical").get_by_role("link", name="rated.pgn").click()
    await expect(page.get_by_role("img", name="Classical rating: from 1500")).to_be_visible()
    await assert_fit_for_all(page)
    async with page.expect_download() as download:
        await page.get_by_role("link", name="Chess as PGN").click()
    assert '[Black "rated.pgn"]' in (await (await download.value).path()).read_text()


async def test_a_match_is_found_and_downloaded_and_a_live_one_is_returned_to(visit, server):
    visitor = await visit(viewport=PHONE)
    await visitor.sign_up("Roller")
    made = server.shell(
        "from accounts.joining import create_guest;"
        "from django.db.transaction import atomic;"
        "from tests.support.stored_matches import make_match;"
        "make_match = atomic(make_match);"  # or the server's sweep may write to it half-way
        "roller = User.objects.get(name='Roller');"
        "guest = create_guest('<i>' + 'W' * 21, '127.0.0.1', display_only=True);"
        "make_match(guest, roller, winner=1);"
        "print(make_match(roller, guest, events=2).pk)"
    )
    page = visitor.page
    await page.goto("/players/Roller")
    await visitor.connected()
    way_back = page.get_by_role("link", name="Return to your match")
    await expect(way_back).to_have_attribute("href", f"/games/{made.strip()}")
    await expect(page.locator(".past-game .tag")).to_have_text(["guest", "guest"])
    await assert_fit_for_all(page)
    await page.set_viewport_size({"width": 1366, "height": 768})
    async with page.expect_download() as download:
        await page.get_by_role("link", name="MAT", exact=True).click()
    assert "(guest)" in (await (await download.value).path()).read_text()
