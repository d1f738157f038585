import asyncio
import json
import re

from playwright.async_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.match_table import (
    DRAWN,
    STILL,
    Sitter,
    give_turn,
    hand_over,
    has_heard_nothing,
    heard,
    roll_for,
    written,
)
from tests.browser.table import PHONE, is_told
from tests.browser.test_layout import OVERFLOW
from tests.support.gammon_client import GammonClient


async def test_a_move_can_be_undone_and_typed_and_is_sent_only_when_confirmed(sit_at_match):
    ann, rival = await sit_at_match()
    await roll_for(ann, rival)
    start = rival.game["pos"]
    high, low = sorted(rival.game["dice"], reverse=True)
    await expect(ann.page.locator(".die").first).to_have_attribute("data-face", str(high))
    await ann.page.locator(".die").first.click()
    await expect(ann.page.locator(".die").first).to_have_attribute("data-face", str(low))

    await ann.drag(12, lambda offered: 23)
    await ann.sees(start)
    while movable := (await ann.offered())["movable"]:
        await ann.drag(movable[0], lambda offered: offered["targets"][-1])
    await expect(ann.button("Done")).to_be_visible()
    await assert_accessible(ann.page)
    made = await ann.page.evaluate(DRAWN)
    assert made != start
    while await ann.button("Undo").is_visible():
        await ann.button("Undo").click()
    await ann.sees(start)
    assert await has_heard_nothing(rival)

    for typed, refusal in [("e4", "is not a move"), ("6/off", "is not legal here")]:
        await ann.type(typed)
        await is_told(ann, refusal)
    origin = (await ann.offered())["movable"][0]
    await ann.click(origin)
    target = (await ann.offered())["targets"][-1]
    await ann.type(written([{"from": origin, "to": target}]))
    while movable := (await ann.offered())["movable"]:
        await ann.click(movable[0])
        await ann.click(movable[0])
    await ann.type("")
    first = (await heard(rival, "play"))["hops"][0]
    assert (first["from"], first["to"]) == (origin, target)
    await ann.sees(rival.game["pos"])
    await is_told(ann, "You play")
    await expect(ann.page.get_by_label("Type a move")).to_be_focused()
    assert await ann.page.locator("[aria-live=polite], [role=status], [role=alert]").count() == 1


async def test_doubles_beavers_and_resignations_on_a_phone(guest, sit_at_match):
    ann, rival = await sit_at_match(
        await guest("W" * 24, **STILL, **PHONE), matchLength=5, beavers=True
    )
    fixed = ann.page.locator(".board, .clock, .prompt")
    boxes = [await each.bounding_box() for each in await fixed.all()]
    assert boxes[0]["width"] == 360
    await give_turn(ann, rival)
    await rival.act("double")
    await is_told(ann, "You are doubled to 2")
    await expect(ann.button("Beaver")).to_be_in_viewport(ratio=1)
    await assert_accessible(ann.page)
    await ann.button("Previous move").click()  # looking back does not stop an answer
    await ann.button("Beaver").click()
    await heard(rival, "beaver")
    await rival.act("take")
    await heard(rival, "take")
    await expect(ann.page.locator(".cube")).to_have_text("4")

    await rival.act("resign", level=1)
    await expect(ann.prompt).to_contain_text("a single game, for 4 points")
    await ann.button("Decline").click()
    await heard(rival, "resign-decline")
    await hand_over(rival)
    await ann.button("Resign game").click(click_count=3)
    await expect(ann.button("Backgammon")).to_be_in_viewport(ratio=1)
    assert [await each.bounding_box() for each in await fixed.all()] == boxes
    await ann.button("Single").click(click_count=3)
    assert (await heard(rival, "resign"))["level"] == 1
    assert await has_heard_nothing(rival)
    await rival.act("resign-accept")
    await expect(ann.page.locator(".banner")).to_contain_text("won 4 points")

    await rival.play_on(stop=lambda rival: rival.state["gameNo"] == 2 and rival.game["dice"])
    await expect(ann.page.locator(".cube")).to_have_text("Crawford")
    await ann.button("Give up match").click(click_count=3)
    await ann.button("Yes, give up").click(click_count=3)
    assert (await rival.until("record"))["record"]["result"]["reason"] == "resigned"
    await expect(ann.prompt).to_contain_text("You gave up the match")
    assert [await each.bounding_box() for each in await fixed.all()] == boxes
    assert await ann.page.evaluate(OVERFLOW) == [0, 0]


async def test_a_match_outlasts_a_reload_and_a_restart(server, sit_at_match):
    ann, rival = await sit_at_match()
    await roll_for(ann, rival)
    await ann.page.reload()
    await is_told(ann, "{}-{}".format(*sorted(rival.game["dice"], reverse=True)))
    await ann.make_any_move()
    await heard(rival, "play")

    await asyncio.to_thread(server.restart)
    await ann.connected()
    await expect(ann.prompt).to_contain_text("You win in 0:")
    back = await GammonClient.connect(f"ws://127.0.0.1:{server.port}/", rival.key)
    await back.take_over(rival).send("hello", **back.greeting(resumable=True))
    await back.until("resume")
    await hand_over(back)
    await ann.button("Double").click()
    await heard(back, "double")
    await back.act("pass")
    await is_told(ann, "You won 1 point")
    await back.close()


async def test_a_player_on_another_page_is_present_and_told_their_turn(sit_at_match):
    ann, rival = await sit_at_match()
    await give_turn(ann, rival)
    await ann.page.goto("/backgammon/fair-dice/")
    await rival.until("opponent-left")
    await rival.until("opponent-back")
    link = ann.page.locator("#return")
    await expect(link).to_have_text("Return to your match", use_inner_text=True)
    await hand_over(rival)
    await expect(link.get_by_text("Your turn!")).to_be_visible()
    await link.click()
    await ann.button("Roll").click()
    await heard(rival, "roll")

    tab = await ann.page.context.new_page()
    sockets = []
    tab.on("websocket", lambda socket: sockets.append(socket.url))
    await tab.goto("/accounts/")
    await tab.wait_for_event("response", lambda response: "/events" in response.url)
    await ann.make_any_move()
    await heard(rival, "play")
    assert sockets == []
    await rival.send("abandon")
    await expect(tab.locator("#return")).to_be_hidden()


async def test_a_tab_from_before_the_match_holds_the_seat_once_it_is_empty(guest, sit_at_match):
    visitor = await guest(**STILL)
    tab = await visitor.page.context.new_page()
    await tab.goto("/leaderboard/")
    ann, rival = await sit_at_match(visitor)
    await hand_over(rival)
    link = tab.locator("#return")
    await expect(link).to_have_text("Return to your match", use_inner_text=True)
    await ann.page.close()
    await rival.until("opponent-left")
    # The tab allows a few seconds for a reload, which its clock now hurries through.
    await tab.evaluate("performance.now = () => 10 * Date.now()")
    await rival.until("opponent-back")
    await expect(link.get_by_text("Your turn!")).to_be_visible()


async def test_a_page_that_back_brings_from_the_cache_takes_the_seat_at_once(guest, sit_at_match):
    visitor = await guest(**STILL)
    tab = await visitor.page.context.new_page()
    await tab.goto("/backgammon/fair-dice/")
    # Its clock stands still, so it never tires of waiting for a reload.
    await tab.evaluate("{ const now = performance.now(); performance.now = () => now; }")
    ann, rival = await sit_at_match(visitor)
    await expect(tab.locator("#return")).to_be_visible()
    await rival.drain()  # of the way from the lobby to the match
    await ann.page.close()
    await rival.until("opponent-left")
    # A browser under test has no back-forward cache.
    await tab.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))")
    await rival.until("opponent-back")


async def test_another_device_cannot_play_and_the_first_takes_the_match_back(visit, sit_at_match):
    ann, rival = await sit_at_match()
    await hand_over(rival)
    cookies = await ann.page.context.cookies()
    elsewhere = await visit(storage_state={"cookies": cookies, "origins": []})
    await elsewhere.open(ann.page.url)
    await expect(elsewhere.prompt).to_contain_text("Continue on the device that began this match")
    await expect(elsewhere.page.locator(".lane :visible, .movable")).to_have_count(0)
    await ann.button("Play here").click()
    await give_turn(ann, rival)


async def test_a_stranger_watches_live_and_then_replays(visit, sit_at_match):
    ann, rival = await sit_at_match()
    stranger = await visit()
    await stranger.open(ann.page.url)
    watcher = Sitter(stranger)
    start = rival.game["pos"]
    await give_turn(ann, rival)
    await watcher.sees(rival.game["pos"])
    await expect(watcher.page.locator(".clock.running")).to_have_count(1)
    await rival.send("abandon")
    await expect(watcher.prompt).to_contain_text(f"{ann.name} won the match")
    await expect(watcher.page.get_by_role("link", name=".mat")).to_be_visible()

    await watcher.page.reload()
    await watcher.page.keyboard.press("ArrowUp")
    await watcher.sees(start)
    await watcher.page.keyboard.press("ArrowRight")
    await expect(watcher.page.locator("[aria-current=step]")).to_have_text(re.compile(r"\d\d \d+/"))
    assert await watcher.page.evaluate(DRAWN) != start
    await watcher.page.keyboard.press("ArrowDown")
    await watcher.sees(rival.game["pos"])
    await assert_accessible(watcher.page)


async def test_a_watcher_is_told_of_dice_that_the_links_do_not_give(visit, sit_at_match):
    ann, rival = await sit_at_match()
    stranger = await visit(**STILL)

    async def load_the_dice(route):
        news = await (await route.fetch()).json()
        for event in news["events"]:
            if event["type"] == "roll":
                event["dice"][0] = event["dice"][0] % 6 + 1
        await route.fulfill(body=json.dumps(news))

    await stranger.page.route(re.compile(r"/events\?"), load_the_dice)
    await stranger.open(ann.page.url)
    await give_turn(ann, rival)
    await hand_over(rival)
    await expect(stranger.prompt).to_contain_text("failed your browser")
    await stranger.button("A check failed").click()
    await expect(stranger.page.locator("#checked")).to_contain_text("The dice are not those")
    await assert_accessible(stranger.page)


async def test_an_aborted_match_says_why_and_can_be_replayed(server, sit_at_match):
    ann, rival = await sit_at_match()
    await give_turn(ann, rival)
    abort = (
        "from games.live import arbiter; from games.rules.game import Abort;"
        f"arbiter.act('{rival.match_id}', Abort())"
    )
    await asyncio.to_thread(server.manage, "shell", "--command", abort)
    await is_told(ann, "The match was aborted. A moderator stopped it")
    await ann.page.reload()
    await expect(ann.prompt).to_contain_text("A moderator stopped it")
    await ann.sees(rival.game["pos"])
    await expect(ann.page.locator("#looking > :visible")).to_have_text(["Lobby"])
