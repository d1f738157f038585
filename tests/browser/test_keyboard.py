import re

from playwright.async_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.table import PROMOTING, hears, is_told, moves

LIVE_REGIONS = """() => [...document.querySelectorAll(
    ':is([aria-live], [role=status], [role=alert], [role=log]):not([aria-live=off])'
)].filter(region => region.textContent.trim()).map(region => region.id)"""


async def press(visitor, keys):
    for key in keys.split():
        await visitor.page.keyboard.press(key)


async def enter(visitor, text):
    await visitor.page.keyboard.type(f"{text}\n")


async def is_on(visitor, square):
    await expect(visitor.page.get_by_role("gridcell", name=square, exact=True)).to_be_focused()


async def test_a_whole_game_by_keyboard_is_told_in_one_live_region_and_focus_stays_put(sit):
    ann, rival = await sit()
    box = ann.page.get_by_label("Type a move")
    await press(ann, "b")
    await is_on(ann, "e2, white pawn")
    await press(ann, "Enter")
    await is_told(ann, "white pawn on e2 picked up. It can go to e3, e4.")
    await press(ann, "ArrowUp ArrowUp ArrowUp Enter")
    await is_told(ann, "The piece on e2 cannot go to e5.")
    await press(ann, "ArrowDown Space")
    await hears(rival, "e2e4")
    await moves(rival, "e7e5")
    await is_told(ann, "black pawn e7 to e5")
    await is_on(ann, "e4, white pawn")
    await press(ann, "f Shift+Q ArrowUp")
    await is_on(ann, "d7, black pawn")
    await press(ann, "c")
    await is_told(ann, re.compile(r"White has \d+:\d\d, and Black has 10:00"))

    await press(ann, "m")
    await enter(ann, "bc5")
    await is_told(ann, "“bc5” is not legal here.")
    await enter(ann, "bc4")
    await hears(rival, "f1c4")
    await rival.send("OfferDrawC2S")
    await is_told(ann, "Your opponent offers a draw.")
    await expect(box).to_be_focused()
    await assert_accessible(ann.page)
    await press(ann, "Tab Tab Enter")
    await is_told(ann, "The draw was declined.")
    await expect(box).to_be_focused()

    for reply, words, typed, uci in [
        ("b8c6", "black knight b8 to c6", "QH5", "d1h5"),
        ("g8f6", "black knight g8 to f6", "Qxf7#", "h5f7"),
    ]:
        await moves(rival, reply)
        await is_told(ann, words)
        await enter(ann, typed)
        await hears(rival, uci)
    await is_told(ann, "white queen h5 takes black pawn on f7. Checkmate")
    await is_told(ann, "You won")
    await is_on(ann, "d7, black pawn")
    assert await ann.page.evaluate(LIVE_REGIONS) == ["announcements"]


async def test_typed_moves_are_read_generously_and_refused_with_a_reason(sit):
    fen = "8/4P2k/8/7p/2p5/1P6/3NB3/4K1NR w K - 0 1"
    ann, rival = await sit(initialFen=fen)
    await press(ann, "m")
    for typed, reason in [
        ("<b>hi", "“<b>hi” is not a move"),
        ("nf3", "could be Ngf3 or Ndf3"),
        ("e8", "Add the new piece"),
        ("0-0", "not legal here"),
        ("b4q", "not legal here"),
        ("BXC4", "could be bxc4 or Bxc4"),
    ]:
        await enter(ann, typed)
        await expect(ann.toasts.locator("p").last).to_contain_text(reason)

    for ply, (typed, uci, reply) in enumerate(
        [
            ("bxc4", "b3c4", "h7h6"),
            ("ngf3", "g1f3", "h6h7"),
            ("0-0", "e1g1", "h5h4"),
            ("C5", "c4c5", "h4h3"),
            ("bb5", "e2b5", "h7h6"),
            ("e7e8n", "e7e8n", "h6h7"),
        ]
    ):
        await enter(ann, typed)
        await hears(rival, uci)
        await moves(rival, reply)
        await expect(ann.page.locator(".moves button")).to_have_count(2 * ply + 2)
    await enter(ann, "kh1")
    await enter(ann, "kg1")
    await is_told(ann, "It is not your turn.")


async def test_a_keyboard_cancels_a_promotion_and_then_under_promotes(sit):
    ann, rival = await sit(initialFen=PROMOTING.format("w"))
    await press(ann, "b p p Enter ArrowUp Enter")
    await expect(ann.button("Queen")).to_be_focused()
    await assert_accessible(ann.page)
    await press(ann, "Escape")
    await ann.sees_pieces(a7="P", a8=None)
    await is_on(ann, "a8")

    await press(ann, "ArrowDown Enter ArrowUp Enter")
    await expect(ann.button("Queen")).to_be_focused()
    await press(ann, "ArrowDown ArrowDown Enter")
    await hears(rival, "a7a8r")
    await is_on(ann, "a8, white rook")


async def test_the_keyboard_help_opens_and_gives_the_focus_back(sit):
    ann, _rival = await sit()
    await press(ann, "b ?")
    await expect(ann.page.get_by_role("dialog", name="Keyboard help")).to_be_visible()
    await assert_accessible(ann.page)
    await press(ann, "Escape")
    await is_on(ann, "e2, white pawn")
