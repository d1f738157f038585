"""Two browsers on a plain-HTTP address that is not localhost, where there is no crypto.subtle."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.conftest import CLASSROOM_HOST
from tests.browser.match_table import DRAWN, STILL, accept_link, at_match
from tests.browser.table import PHONE
from tests.browser.test_layout import OVERFLOW
from tests.support.server import Server

SMALL = {"viewport": {"width": 700, "height": 400}}  # quicker to paint
MAY_ACT = """() => document.querySelector(
    '.checker.movable, [data-action=roll]:not([hidden]), #looking:not([hidden])')"""


@pytest.fixture
def server(chromium, tmp_path):
    server = Server(tmp_path)
    named = server.environment["CHESSSITE_URL"] = f"http://{CLASSROOM_HOST}:{server.port}"
    with server:
        server.url = named
        yield server


def farthest_without_a_hit(offered):
    """Hits would make the match long."""
    return min(offered["targets"], key=lambda target: target in offered["blots"])


async def by_touch(sitter, start):
    await sitter.tap(start)
    await sitter.tap(farthest_without_a_hit(await sitter.offered()))


async def by_drag(sitter, start):
    await sitter.drag(start, farthest_without_a_hit)


async def by_keyboard(sitter, start):
    for key in ("b", "n", "Enter", "n", "Enter"):
        await sitter.page.keyboard.press(key)


async def play_to_the_end(sitter, move, proceed):
    while True:
        await sitter.page.wait_for_function(MAY_ACT)
        offered = await sitter.offered()
        if offered["over"]:
            return
        if offered["roll"]:
            await proceed("Roll")
            continue
        while offered["movable"]:
            await move(offered["movable"][0])
            offered = await sitter.offered()
        await proceed("Done")


async def test_two_players_finish_a_match_by_touch_drag_and_keyboard(visit):
    host, friend = await asyncio.gather(visit(**STILL, **SMALL), visit(**STILL, **PHONE))
    await asyncio.gather(host.sign_up("Ann"), friend.sign_up("Bob"))
    await host.open("/backgammon/")
    await host.page.get_by_role("button", name="Play a friend").click()
    await host.page.check("[name=length][value='1']")
    await host.page.check("[name=rated]")
    await host.button("Make the link").click()
    await accept_link(friend, await host.page.get_by_label("Your link").input_value())
    ann, bob = await asyncio.gather(at_match(host), at_match(friend))
    assert await ann.page.evaluate("[isSecureContext, 'subtle' in crypto]") == [False, False]
    boxes = [await each.bounding_box() for each in await bob.page.locator(".board, .clock").all()]

    keyed = []

    async def anns_move(start):
        await (by_drag if len(keyed) >= 8 else by_keyboard)(ann, start)
        keyed.append(start)

    async def tap_button(name):
        box = await bob.button(name).bounding_box()
        await bob.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    await asyncio.gather(
        play_to_the_end(ann, anns_move, lambda _name: ann.page.keyboard.press(" ")),
        play_to_the_end(bob, lambda start: by_touch(bob, start), tap_button),
    )

    pos = await ann.page.evaluate(DRAWN)
    await bob.sees(pos)
    assert 15 in (pos[0][25], pos[1][25])
    winner, loser = (ann, bob) if "You won" in await ann.prompt.inner_text() else (bob, ann)
    await expect(winner.prompt).to_contain_text("Rating 1500 → 1510")
    await expect(loser.prompt).to_contain_text(f"{winner.name} won the match")
    await expect(loser.page.locator(".change.loss")).to_have_text("\N{MINUS SIGN}10")
    assert boxes == [
        await each.bounding_box() for each in await bob.page.locator(".board, .clock").all()
    ]
    assert await bob.page.evaluate(OVERFLOW) == [0, 0]
    await assert_accessible(bob.page)

    record = await ann.page.evaluate("fetch(location + '.json').then(each => each.json())")
    assert all(sigs[-1] for sigs in record["sigs"])
    await ann.button("Dice checked by your browser").click()
    await expect(ann.page.locator("[data-count=head]")).to_have_text(record["head"])
    await ann.button("Close").click()

    finished = ann.page.url
    await ann.button("Rematch").click()
    await bob.button("Accept").click()
    for player in (ann, bob):
        await expect(player.page).not_to_have_url(finished)
        await expect(player.page).to_have_title(re.compile("^Your turn|to play"))
