import asyncio
import re

from playwright.async_api import expect

from tests.browser.table import PROMOTING
from tests.browser.visitor import play


async def test_two_people_sign_up_play_to_mate_and_find_the_game_after_a_restart(server, visit):
    ann, bob = await visit(), await visit()
    await ann.sign_up("Ann")
    await bob.sign_up("Bob")
    await expect(bob.page.locator(".person", has_text="Ann")).to_contain_text("0 W, 0 L, 0 D")
    url = await ann.start_game(bob)

    await ann.click_square("e2")
    await expect(ann.page.locator("square.move-dest:visible")).to_have_count(2)
    await ann.click_square("e4")
    await bob.drag("e7e5")
    await ann.drag("f1c4")
    await bob.click_move("b8c6")
    await ann.drag("d1h5")
    await bob.drag("g8f6")
    await ann.drag("h5f7")
    await expect(ann.prompt).to_have_text(re.compile("You won.*Checkmate"))
    await expect(bob.prompt).to_have_text(re.compile("Ann won.*Checkmate"))
    await expect(bob.page.locator("square.check")).to_be_visible()
    await expect(bob.page.locator("square.last-move:visible")).to_have_count(2)
    await expect(bob.page.locator("#announcements")).to_contain_text("on f7. Checkmate")

    await asyncio.to_thread(server.restart)
    page = bob.page
    await page.goto(f"/games/?player={bob.name}")
    await expect(page.locator(".past-game")).to_have_text(re.compile(r"Lost\s+against Ann"))
    await page.get_by_role("link", name="against Ann").click()
    await expect(page).to_have_url(url)
    await bob.sees_moves("e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#")
    await page.keyboard.press("ArrowLeft")
    await bob.sees_pieces(h5="Q", f7="p")
    await bob.button("First position").click()
    await bob.sees_pieces(e2="P", d1="Q")
    await page.locator(".moves button", has_text="Bc4").click()
    await bob.sees_pieces(c4="B", b8="n")
    await page.keyboard.press("f")
    await expect(page.locator(".board .cg-wrap.orientation-white")).to_be_visible()

    async with page.expect_download() as download:
        await page.get_by_role("link", name="PGN").click()
    pgn = (await (await download.value).path()).read_text()
    assert '[White "Ann"]\n[Black "Bob"]\n[Result "1-0"]' in pgn
    assert "4. Qxf7#" in pgn


async def test_an_illegal_move_goes_back(pair):
    white, black = pair
    await white.start_game(black)
    await white.drag("e2e5")
    await white.drag("d2d4")
    await black.sees_moves("d4")
    await white.sees_pieces(e2="P", e5=None)


async def test_a_promotion_can_be_cancelled_and_then_be_to_any_piece(pair):
    white, black = pair
    await white.start_game(black, fen=PROMOTING.format("w"))
    await white.drag("a7a8")
    await expect(white.button("Queen")).to_be_visible()
    await white.click_square("e4")
    await white.sees_pieces(a7="P", a8=None)
    await white.click_move("a7a8")
    await expect(white.button("Queen")).to_be_focused()
    await white.page.keyboard.press("Escape")
    await white.sees_pieces(a7="P", a8=None)

    await white.click_move("a7a8")
    await white.button("Knight").click()
    await black.drag("b2b1")
    await expect(black.button("Queen")).to_be_focused()
    for key in ("Tab", "Tab", "Enter"):
        await black.page.keyboard.press(key)
    await white.sees_moves("a8=N b1=R+")
    await white.sees_pieces(a8="N", b1="r")


async def test_black_may_move_first_and_resigning_then_is_no_abort(pair):
    white, black = pair
    await white.start_game(black, fen=PROMOTING.format("b"))
    await expect(white.button("Resign")).to_be_visible()
    await play(black, white, "h7h6 h2h3")
    await expect(black.page.locator(".moves li")).to_have_text(["40h6", "41h3"])


async def test_the_king_castles_to_its_square_or_onto_its_rook(pair):
    white, black = pair
    await white.start_game(black, fen="r3k2r/pppppppp/8/8/8/8/PPPPPPPP/R3K2R w KQkq - 0 1")
    await white.drag("e1g1")
    await black.click_move("e8a8")
    for player in pair:
        await player.sees_moves("O-O O-O-O")
        await player.sees_pieces(g1="K", f1="R", h1=None, c8="k", d8="r", a8=None)


async def test_chess960_tells_castling_from_a_step_of_the_king(pair):
    white, black = pair
    fen = "rk5r/pppppppp/8/8/8/8/PPPPPPPP/RK5R w KQkq - 0 1"
    await white.start_game(black, fen=fen, ticks=["chess960"])
    await white.drag("b1a1")
    await black.drag("b8c8")
    for player in pair:
        await player.sees_moves("O-O-O Kc8")
        await player.sees_pieces(c1="K", d1="R", a1=None, c8="k", a8="r")


async def test_aborting_takes_a_second_click(pair):
    white, black = pair
    await white.start_game(black)
    await expect(white.page.locator(".player.white")).to_contain_text("for the first move")
    await white.button("Abort").click()
    await white.button("Yes, abort").click()
    await expect(black.prompt).to_contain_text("aborted")


async def test_a_draw_is_declined_and_then_the_game_resigned(pair):
    white, black = pair
    await white.start_game(black)
    await play(white, black, "e2e4 e7e5")
    await white.button("Offer draw").click()
    await expect(white.prompt).to_contain_text("You offered a draw")
    await black.button("Decline").click()
    await expect(white.prompt).to_have_text("Your turn")
    await white.button("Resign").click()
    await white.button("Yes, resign").click()
    await expect(black.prompt).to_have_text(re.compile("You won.*White resigned"))


async def test_a_draw_offer_outlasts_a_reload_and_is_accepted(pair):
    white, black = pair
    await white.start_game(black)
    await play(white, black, "e2e4 e7e5")
    await white.button("Offer draw").click()
    await expect(black.prompt).to_contain_text("offers a draw")
    await black.page.reload()
    await black.button("Accept").click()
    await expect(white.prompt).to_have_text(re.compile("Draw.*By agreement"))


async def test_a_repetition_names_its_three_moves(pair):
    white, black = pair
    await white.start_game(black)
    await play(white, black, "g1f3 g8f6 b1c3 b8c6 c3b1 c6b8 f3h4 f6h5 h4f3 h5f6")
    await expect(white.prompt).to_contain_text("after 1… Nf6, 3… Nb8, and 5… Nf6")


async def test_a_clock_shows_tenths_and_then_falls(pair):
    white, black = pair
    await white.start_game(
        black, time="per-move", fields={"per_move": "5"}, fen=PROMOTING.format("w")
    )
    clock = black.page.locator(".player.white .clock")
    await expect(clock).to_have_text(re.compile(r"^0:0[1-4]\.\d$"))
    await expect(black.prompt).to_contain_text("White ran out of time")
    await expect(clock).to_have_text("0:00.0")
