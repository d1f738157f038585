from playwright.async_api import expect

from tests.browser.visitor import play

GAME_PAGE_BUDGET_BYTES = 80_000
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
OVERFLOW = """() => {
    const { scrollWidth, scrollHeight, clientWidth, clientHeight } = document.documentElement;
    return [scrollWidth - clientWidth, scrollHeight - clientHeight];
}"""


async def boxes(page):
    return [await each.bounding_box() for each in await page.locator("cg-board, .clock").all()]


async def test_on_a_phone_nothing_scrolls_or_shifts(guest):
    white, black = await guest("W" * 28, **PHONE), await guest("M" * 28)
    page = white.page
    await expect(white.button(f"Invite {black.name}")).to_be_visible()
    assert (await page.evaluate(OVERFLOW))[0] == 0
    await white.start_game(black)
    before = await boxes(page)
    assert before[0]["width"] == 360

    for square in ("a2", "a4"):
        await page.touchscreen.tap(*await white.point_at(square))
    await play(black, white, "h7h5 a4a5 h5h4 a5a6 h4h3 a6b7 h3g2")
    await black.button("Offer draw").click()
    await expect(white.button("Accept")).to_be_in_viewport(ratio=1)
    assert await boxes(page) == before

    for square in ("b7", "a8"):
        await page.touchscreen.tap(*await white.point_at(square))
    await white.button("Bishop").tap()
    await black.sees_pieces(a8="B")
    await black.button("Resign").click()
    await black.button("Yes, resign").click()
    await expect(white.prompt).to_contain_text("You won")
    assert await boxes(page) == before
    assert await page.evaluate(OVERFLOW) == [0, 0]


async def test_the_board_and_both_clocks_fit_any_window(pair):
    white, black = pair
    await white.start_game(black)
    page = white.page
    for width, height in [(1920, 1080), (1366, 768), (768, 1024), (640, 360), (320, 520)]:
        await page.set_viewport_size({"width": width, "height": height})
        for part in await page.locator("cg-board, .clock, #playing").all():
            await expect(part).to_be_in_viewport(ratio=0.99)
        assert await page.evaluate(OVERFLOW) == [0, 0], (width, height)


async def test_the_game_page_is_small_and_comes_from_this_site_alone(server, pair, visit):
    white, black = pair
    url = await white.start_game(black)
    newcomer = await visit()
    await newcomer.open(url)
    sizes = await newcomer.page.evaluate(
        "performance.getEntriesByType('resource').map(each => [each.name, each.encodedBodySize])"
    )
    assert all(name.startswith(f"{server.url}/static/") for name, _size in sizes)
    assert 10_000 < sum(size for _name, size in sizes) < GAME_PAGE_BUDGET_BYTES
