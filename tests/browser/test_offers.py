import asyncio

from playwright.async_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.table import exchange, is_told, moves
from tests.browser.visitor import play
from tests.support.client import PASSWORD

OPENING = ["e2e4", "e7e5", "g1f3", "b8c6"]


async def test_a_takeback_is_withdrawn_declined_and_accepted(sit):
    ann, rival = await sit()
    await expect(ann.button("Takeback")).to_be_disabled()
    await exchange(ann, rival, "e2e4 e7e5")
    await ann.button("Takeback").click()
    await ann.button("Withdraw").click()
    await rival.until("TakebackOfferS2C", lambda offer: offer["by"] is None)

    await rival.send("OfferTakebackC2S")
    await is_told(ann, "Your opponent asks for a takeback")
    await ann.button("Decline").click()
    await rival.until("TakebackOfferS2C", lambda offer: offer["by"] is None)

    await exchange(ann, rival, "g1f3 b8c6 a2a3 a7a6 h2h3")
    await rival.send("OfferTakebackC2S")
    await expect(ann.prompt).to_contain_text("asks for a takeback")
    await ann.page.reload()
    await ann.button("Accept").click()
    await ann.sees_pieces(a7="p", a6=None, h2="P", a3="P")
    await expect(ann.page.locator(".black .clock.running")).to_be_visible()
    await moves(rival, "h7h6")
    await expect(ann.page.locator(".moves button").last).to_have_text("h6")


async def test_both_screens_agree_when_a_takeback_is_accepted_and_withdrawn_at_once(pair, log_in):
    white, black = pair
    game_id = (await white.start_game(black))[-8:]
    await play(white, black, " ".join(OPENING))
    witness = await log_in()
    # Three unmet requests each are all that the server allows.
    for asker, answerer in [(white, black), (black, white)] * 3:
        await asker.button("Takeback").click()
        buttons = [asker.button("Withdraw"), answerer.button("Accept")]
        handles = [await button.element_handle() for button in buttons]
        await asyncio.gather(*(each.evaluate("button => button.click()") for each in handles))
        for button in buttons:
            await expect(button).to_be_hidden()

        await witness.send("SpectateGameC2S", gameId=game_id)
        truth = await witness.until("GameS2C", lambda game: game["id"] == game_id)
        running = f".{truth['clocks']['running'].lower()} .clock.running"
        for player in pair:
            await expect(player.page.locator(".moves button")).to_have_count(len(truth["moves"]))
            await expect(player.page.locator(running)).to_be_visible()
        for ply in range(len(truth["moves"]), len(OPENING)):
            await pair[ply % 2].click_move(OPENING[ply])
        for player in pair:
            await player.sees_moves("e4 e5 Nf3 Nc6")
        await witness.drain()


async def test_a_rematch_is_declined_and_then_accepted_with_colours_swapped(pair):
    ann, bob = pair
    first = await ann.start_game(bob)
    await play(ann, bob, "f2f3 e7e5 g2g4 d8h4")
    await ann.button("Rematch").click()
    await expect(bob.prompt).to_contain_text("wants a rematch")
    await expect(bob.page.locator(".invite")).to_have_count(0)
    await bob.button("Decline").click()
    await expect(ann.toasts).to_have_text("Your opponent declined the rematch.")
    await expect(ann.prompt).to_contain_text("Checkmate")

    await bob.button("Rematch").click()
    await bob.button("Withdraw").click()
    await expect(ann.toasts).to_contain_text("The rematch is off.")
    await bob.button("Rematch").click()
    await expect(ann.prompt).to_contain_text("wants a rematch")
    await ann.page.reload()
    await ann.button("Accept").click()
    for player in pair:
        await expect(player.page).not_to_have_url(first)
    await bob.click_move("e2e4")
    await ann.sees_moves("e4")


async def test_a_rated_game_has_ratings_and_their_change_but_no_takeback(sit, visit, log_in):
    ann = await visit()
    await ann.sign_up("Rated_Ann")
    bob = await log_in(username="Rated_Bob", password=PASSWORD)
    await sit(visitor=ann, rival=bob, rated=True, clock={"initial": 180, "increment": 2})
    page = ann.page
    await expect(page.locator(".terms")).to_have_text("Rated · Blitz · 3+2")
    await expect(page.locator(".elo")).to_have_text(["1500?", "1500?"])
    await expect(page.get_by_role("link", name="Rated_Bob")).to_have_attribute(
        "href", "/players/Rated_Bob"
    )
    await expect(ann.button("Takeback")).to_have_count(0)

    await exchange(ann, bob, "f2f3 e7e5 g2g4 d8h4")
    ratings = (await bob.until("GameEndedS2C"))["ratings"]
    changes = [
        f"\N{MINUS SIGN}{1500 - ratings['white']['after']}",
        f"+{ratings['black']['after'] - 1500}",
    ]
    await expect(page.locator(".change")).to_have_text(changes)
    await is_told(ann, f"Rated_Ann goes from 1500 to {ratings['white']['after']}")
    await page.reload()
    await expect(page.locator(".change")).to_have_text(changes)
    await assert_accessible(page)
