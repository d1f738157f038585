from playwright.async_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.table import PHONE, PROMOTING, hears
from tests.browser.visitor import play

GAME_PAGE_BUDGET_BYTES = 80_000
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
    await white.button("Report or block").tap()
    await expect(white.button(f"Block {black.name}")).to_be_in_viewport(ratio=1)


async def touch_drag(visitor, start, end):
    screen = await visitor.page.context.new_cdp_session(visitor.page)
    middle = [(a + b) / 2 for a, b in zip(start, end, strict=True)]
    for kind, points in [("Start", [start]), ("Move", [middle]), ("Move", [end]), ("End", [])]:
        touches = [{"x": x, "y": y} for x, y in points]
        await screen.send(
            "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches}
        )
        # The board follows a finger once a frame.
        await visitor.page.evaluate("new Promise(requestAnimationFrame)")


async def test_on_a_phone_edge_drags_promotion_chat_and_offers_move_nothing(guest, sit):
    ann, rival = await sit(visitor=await guest(**PHONE), initialFen=PROMOTING.format("w"))
    page = ann.page
    before = await boxes(page)
    await touch_drag(ann, (1, (await ann.point_at("a3"))[1]), (200, 5))
    edge = (1, (await ann.point_at("a7"))[1])
    await touch_drag(ann, edge, await ann.point_at("a8"))
    await expect(ann.button("Queen")).to_be_visible()
    await page.touchscreen.tap(*await ann.point_at("e4"))
    await ann.sees_pieces(a7="P", a8=None)
    await touch_drag(ann, edge, await ann.point_at("a8"))
    await ann.button("Knight").tap()
    await hears(rival, "a7a8n")
    await assert_accessible(page)

    await ann.button("Chat").tap()
    await page.get_by_label("Chat message").tap()
    for letter in "WMO":
        await rival.send("ChatC2S", text=letter * 140)
    await expect(page.locator(".chat .lines p")).to_have_count(3)
    await assert_accessible(page)
    await rival.send("OfferDrawC2S")
    await expect(ann.button("Accept")).to_be_in_viewport(ratio=1)
    assert await boxes(page) == before
    await ann.button("Accept").tap()
    await expect(page.get_by_text("By agreement").first).to_be_visible()
    assert await boxes(page) == before
    assert await page.evaluate(OVERFLOW) == [0, 0]
    assert await page.evaluate("[visualViewport.pageLeft, visualViewport.pageTop]") == [0, 0]


async def test_the_board_and_both_clocks_fit_any_window(pair):
    white, black = pair
    await white.start_game(black)
    page = white.page
    for width, height in [
        (1920, 1080),
        (1366, 768),
        (1200, 700),
        (1024, 768),
        (768, 1024),
        (640, 360),
        (320, 520),
    ]:
        await page.set_viewport_size({"width": width, "height": height})
        await expect(page.locator(".chat")).to_be_visible(visible=width >= 1200)
        for part in await page.locator("cg-board, .clock, #playing button, .chat:visible").all():
            await expect(part).to_be_in_viewport(ratio=0.99)
        assert await page.evaluate(OVERFLOW) == [0, 0], (width, height)


async def test_the_computer_is_named_in_full_in_any_window(guest):
    ann = await guest()
    await ann.page.click("[data-purpose=computer]")
    await ann.page.get_by_role("radio", name="Medium").check()
    await ann.button("Start the game").click()
    name = ann.page.locator(".player .name", has_text="Computer (medium)")
    is_cut = "el => el.scrollWidth > el.clientWidth || el.scrollHeight > el.clientHeight + 2"
    for width, height in [(1920, 1080), (1366, 768), (1024, 768), (360, 640)]:
        await ann.page.set_viewport_size({"width": width, "height": height})
        assert not await name.evaluate(is_cut), (width, height)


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


async def test_on_a_phone_every_page_is_named_in_the_navigation(visit):
    page = (await visit(**PHONE)).page
    for name in ("Tournaments", "Games", "Leaderboard", "Sign up"):
        await page.goto("/backgammon/")
        await page.locator(".overflow summary").tap()
        await page.get_by_role("link", name=name, exact=True).tap()
        await expect(page.locator(".overflow")).not_to_have_attribute("open", "")
        assert (await page.evaluate(OVERFLOW))[0] == 0
    await page.locator(".overflow summary").tap()
    await assert_accessible(page)


async def test_notices_take_turns_and_leave_the_board_clear(sit):
    ann, _rival = await sit(tapped=True)
    ann.wire.inject("NoticeS2C", kind="announcement", id=1, message="Tea at four")
    ann.wire.inject("NoticeS2C", kind="announcement", id=2, message="Tea at five. " * 30)
    ann.wire.inject("NoticeS2C", kind="warning", id=3, message="Be kind. " * 30)
    await expect(ann.page.locator(".notice:visible")).to_contain_text("Be kind")
    for size in ({"width": 1366, "height": 768}, PHONE["viewport"]):
        await ann.page.set_viewport_size(size)
        notices = await ann.page.locator("#notices").bounding_box()
        assert notices["height"] <= (await boxes(ann.page))[0]["y"]
    await ann.button("OK").click()
    await expect(ann.page.locator(".notice:visible")).to_contain_text("Tea at five")
