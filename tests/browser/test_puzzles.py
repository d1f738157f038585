import msgspec
import pytest
from playwright.async_api import expect

from games.puzzles import banks, daily
from tests.browser.axe import assert_accessible
from tests.browser.match_table import Sitter
from tests.browser.table import is_told
from tests.support.puzzles import BACK_RANK, opening_three_one


@pytest.fixture(autouse=True)
def known_puzzles(server):
    for table in ("games_dailyanswer", "games_dailypuzzle"):
        server.sql(f"DELETE FROM {table}")
    for kind, problem in ("chess", BACK_RANK), ("backgammon", opening_three_one()):
        body = msgspec.json.encode(problem).decode()
        add = "INSERT OR IGNORE INTO games_puzzle (key, bank, rating, body) VALUES (?, ?, 0, ?)"
        server.sql(add, kind, kind, body)
        choose = "INSERT INTO games_dailypuzzle (kind, day, puzzle_id) SELECT key, ?, id"
        server.sql(f"{choose} FROM games_puzzle WHERE key = ?", str(daily.today()), kind)


async def type_move(page, text):
    await page.wait_for_load_state()  # until its script has run, Enter would submit the form
    await page.get_by_label("Type a move").fill(text)
    await page.keyboard.press("Enter")


async def test_a_stranger_solves_the_chess_puzzle_and_then_trains(visit):
    visitor = await visit()
    page = visitor.page
    await visitor.open("/puzzles/")
    await is_told(visitor, "Find White's best move")
    await visitor.click_square("e2")
    await visitor.click_square("e8")
    await visitor.button("Play").click()  # as the guest that it suggests, who keeps the move

    await visitor.sees_moves("a6 Re8+ Rxe8")
    await is_told(visitor, "black rook d8 takes white rook on e8")
    await type_move(page, "qxe8")
    await expect(visitor.prompt).to_contain_text("Solved!")
    await expect(page.locator(".figure")).to_have_text(["Your streak 1 day", "Solved today 1 of 1"])
    await assert_accessible(page)

    await page.get_by_role("link", name="Trainer").click()
    await visitor.connected()
    key = await page.evaluate("JSON.parse(document.querySelector('#puzzle-data').text).puzzle.id")
    problem = next(each for each in banks.shipped("training") if banks.key_of(each) == key)
    for ply in range(1, len(problem.moves), 2):
        await expect(page.locator(".moves button")).to_have_count(ply)
        await type_move(page, problem.moves[ply])
    await expect(page.locator(".figure.own")).to_contain_text("+")
    await expect(page.get_by_role("link", name="Next puzzle")).to_be_focused()
    await page.keyboard.press("Enter")
    await expect(visitor.prompt).to_contain_text("best move")
    assert key not in await page.content()


async def test_wrong_answers_bring_the_solutions(guest):
    visitor = await guest()
    page = visitor.page
    await page.get_by_role("link", name="Daily puzzle").click()
    await type_move(page, "h3")
    await is_told(visitor, "You played 2. h3. The move was 2. Re8+.")
    await visitor.sees_moves("a6 Re8+ Rxe8 Rxe8#")
    await visitor.sees_pieces(e8="R", h2="P", h3=None)

    await page.get_by_label("More puzzles").get_by_role("link", name="Backgammon").click()
    await is_told(visitor, "Find the best play of 3-1")
    sitter = Sitter(visitor)
    await sitter.click(23)
    await sitter.click(19)
    await visitor.button("Done").click()
    await is_told(visitor, "24/20 loses 0.230 in equity. The play was 8/5 6/5.")
    await page.reload()
    await expect(page.locator(".moves [aria-current]")).to_contain_text("8/5 6/5")
    await page.keyboard.press("ArrowRight")
    await is_told(visitor, "24 to 20. It loses 0.230. Chosen by 1.")
    await expect(page.locator(".moves [aria-current]")).to_contain_text("yours")
    await assert_accessible(page)
