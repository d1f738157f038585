from playwright.async_api import expect

from tests.browser.table import PROMOTING, exchange, hears, is_told, moves, moves_sent


async def premove(visitor, uci):
    await visitor.click_square(uci[:2])
    await visitor.click_square(uci[2:])
    await expect(visitor.page.locator("square.current-premove:visible")).to_have_count(2)


async def test_a_premove_plays_itself_for_no_time_unless_it_is_illegal_or_cancelled(sit):
    ann, rival = await sit()
    await exchange(ann, rival, "e2e4")
    await premove(ann, "g1f3")
    await moves(rival, "e7e5")
    await hears(rival, "g1f3")

    await premove(ann, "e4d5")
    await moves(rival, "b8c6")
    await is_told(ann, "Your premove cannot be played")
    await exchange(ann, rival, "f1c4")

    await premove(ann, "a2a3")
    await ann.click_square("h5")
    await moves(rival, "f8c5")
    await exchange(ann, rival, "d2d3")

    await premove(ann, "e1g1")
    await moves(rival, "g8f6")
    await ann.sees_moves("e4 e5 Nf3 Nc6 Bc4 Bc5 d3 Nf6 O-O")
    await hears(rival, "e1g1")
    thought = {move["uci"]: move.get("thinkMs") for move in moves_sent(ann)}
    assert thought["g1f3"] == thought["e1g1"] == 0
    assert thought["f1c4"] > 0
    assert thought["e2e4"] is None


async def test_a_premoved_promotion_is_chosen_at_once_and_needs_no_further_tap(sit):
    ann, rival = await sit(initialFen=PROMOTING.format("b"))
    await premove(ann, "a7a8")
    await expect(ann.button("Knight")).to_be_visible()  # it opens just after the squares are lit
    await ann.page.keyboard.press("Escape")
    await expect(ann.page.locator("square.current-premove:visible")).to_have_count(0)

    await premove(ann, "a7a8")
    await ann.button("Knight").click()
    await expect(ann.page.locator("cg-auto-pieces piece.knight")).to_be_visible()
    await moves(rival, "h7h6")
    await hears(rival, "a7a8n")
    await expect(ann.page.locator("cg-auto-pieces piece")).to_have_count(0)


async def test_a_promotion_still_being_chosen_outlasts_the_opponents_move(sit):
    ann, rival = await sit(initialFen=PROMOTING.format("b"))
    await premove(ann, "a7a8")
    await moves(rival, "h7h6")
    await ann.sees_moves("h6")
    await ann.button("Rook").click()
    await hears(rival, "a7a8r")


async def test_a_takeback_cancels_a_premove(sit):
    ann, rival = await sit()
    await exchange(ann, rival, "e2e4")
    await premove(ann, "d2d4")
    await ann.button("Takeback").click()
    await rival.until("TakebackOfferS2C")
    await rival.send("AnswerTakebackC2S", accept=True)
    await ann.sees_pieces(e2="P", d2="P")
    await exchange(ann, rival, "c2c4")
    await ann.sees_moves("c4")
