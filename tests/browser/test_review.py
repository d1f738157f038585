"""Asking for a review on a game's page, and going through it."""

import re

import pytest
from playwright.async_api import expect

from games.bots.backgammon.availability import ENGINE
from tests.browser.axe import assert_accessible
from tests.browser.match_table import DRAWN
from tests.browser.table import PHONE, exchange, is_told
from tests.browser.test_layout import OVERFLOW

PATIENCE_MS = 90_000  # the engine has only the time that other tests leave it
FETCHED = "() => performance.getEntriesByType('resource').some(each => /review/.test(each.name))"
# Eight plays at random, which are never all good.
QUEUE_A_MATCH = """
from accounts.models import User
from games.live import arbiter
from games.models import Review
from games.rules.backgammon.actions import Seal
from games.rules.game import Adjudicate
from tests.support.stored_matches import make_match
match = make_match(User.objects.create_user("Reviewed"), "easy", events=17)
arbiter.act(match.pk, Adjudicate(0))
arbiter.act(match.pk, Seal())
print(Review.objects.create(game=match))
"""


async def test_a_chess_review_is_fetched_after_the_game_and_shows_the_better_move(guest, sit):
    fen = "r5k1/5ppp/8/8/8/8/5PPP/3R2K1 w - - 0 30"
    ann, rival = await sit(visitor=await guest(**PHONE), initialFen=fen)
    page = ann.page
    await exchange(ann, rival, "d1d4 a8a1 d4d1")
    assert not await page.evaluate(FETCHED)
    await rival.send("MoveC2S", uci="a1d1")
    await ann.button("Review").click()
    blunder = page.locator(".moves [data-grade=blunder]")
    await expect(blunder).to_have_accessible_name(
        re.compile(r"30\.\sRd4, Blunder"), timeout=PATIENCE_MS
    )
    await is_told(ann, "The review is ready.")

    await page.keyboard.press("]")
    await is_told(ann, "was better.")
    await expect(page.locator(".remark strong")).to_have_text("Blunder: 30. Rd4")
    await expect(page.locator(".cg-shapes line")).to_have_count(1)
    await ann.sees_pieces(d4="R")
    await page.keyboard.press("v")
    await ann.sees_pieces(d4=None)
    await expect(ann.button("Better")).to_be_in_viewport(ratio=1)
    assert await page.evaluate(OVERFLOW) == [0, 0]
    await assert_accessible(page)

    await page.reload()
    await page.get_by_role("slider").fill("2")
    await ann.sees_pieces(d4="R", a1="r")
    await expect(page.locator(".cg-shapes line")).to_have_count(0)
    await page.click("#review-summary")
    await expect(page.get_by_role("row", name="Blunders ?? 1 0")).to_be_visible()
    await expect(page.get_by_role("dialog")).to_contain_text(re.compile(r"fish .*, depth \d+"))
    await assert_accessible(page)


@pytest.mark.skipif(ENGINE is None, reason="bgsage has no wheel for this platform")
async def test_a_match_review_shows_the_better_play(server, visit):
    visitor = await visit()
    page = visitor.page
    await page.goto(f"/games/{server.manage('shell', '-v0', '-c', QUEUE_A_MATCH).stdout.strip()}")
    await expect(page.get_by_role("slider")).to_be_visible(timeout=PATIENCE_MS)
    await page.keyboard.press("]")
    await expect(page.locator(".remark")).to_contain_text(re.compile(r"/\d+.* was better \(-0\."))
    played = await page.evaluate(DRAWN)
    await visitor.button("Better").click()
    assert await page.evaluate(DRAWN) != played
    await assert_accessible(page)
    await visitor.button("Better").click()
    assert await page.evaluate(DRAWN) == played
