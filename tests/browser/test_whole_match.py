"""Two browsers on a plain-HTTP address that is not localhost, where there is no crypto.subtle."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.conftest import CLASSROOM_HOST, PATIENCE_MS
from tests.browser.match_table import DRAWN, OFFERED, STILL, accept_link, at_match
from tests.browser.table import PHONE
from tests.browser.test_layout import OVERFLOW
from tests.support.server import Server

SMALL = {"viewport": {"width": 700, "height": 400}}  # quicker to paint
MAY_ACT = """() => document.querySelector(
    '.checker.movable, [data-action=roll]:not([hidden]), #looking:not([hidden])')"""
# The same taps and buttons from within the page, and unpainted: real input is far slower.
HURRY = f"""async untilBearingOff => {{
    const [mayAct, offered] = [{MAY_ACT}, {OFFERED}];
    const board = document.querySelector('.checker').ownerSVGElement;
    const press = name => document.querySelector(`[data-action=${{name}}]`).click();
    const tap = index => {{
        const name = {{ 24: 'the bar', 25: 'off' }}[index] ?? index + 1;
        const cells = [...document.querySelectorAll(`[role=gridcell][aria-label^='${{name}}:']`)];
        const {{ x, y, width, height }} = cells.at(index === 24 ? 0 : -1).getBoundingClientRect();
        const at = {{ clientX: x + width / 2, clientY: y + height / 2 }};
        const pointer = {{ ...at, pointerId: 1, isPrimary: true, bubbles: true }};
        board.dispatchEvent(new PointerEvent('pointerdown', pointer));
        board.dispatchEvent(new PointerEvent('pointerup', pointer));
    }};
    document.body.style.opacity = 0;
    for (let borneOff = false; !(borneOff && untilBearingOff) && !offered().over; ) {{
        const since = performance.now();
        do {{
            if (performance.now() - since > {PATIENCE_MS}) throw new Error('The match is stuck.');
            await new Promise(resolve => setTimeout(resolve, 20));
        }} while (!mayAct());
        if (offered().roll) press('roll');
        for (let hops = 0; hops < 4 && offered().movable.length; hops++) {{
            tap(offered().movable[0]);
            const {{ targets, blots }} = offered();
            const target = targets.find(each => !blots.includes(each)) ?? targets[0];
            borneOff ||= target === 25;
            tap(target);
        }}
        if (offered().done) press('done');
    }}
    document.body.style.opacity = '';
}}"""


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


async def play_a_turn(sitter, move, proceed):
    while True:
        await sitter.page.wait_for_function(MAY_ACT)
        offered = await sitter.offered()
        if offered["over"]:
            return
        if not offered["roll"]:
            break
        await proceed("Roll")
    while offered["movable"]:
        await move(sitter, offered["movable"][0])
        offered = await sitter.offered()
    await proceed("Done")


async def play_to_the_end(sitter, first_move, move, proceed):
    """Real input plays the first two turns, and one of the bear-off."""
    await play_a_turn(sitter, first_move, proceed)
    for until_bearing_off in (True, False):
        await play_a_turn(sitter, move, proceed)
        await sitter.page.evaluate(HURRY, until_bearing_off)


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

    async def tap_button(name):
        box = await bob.button(name).bounding_box()
        await bob.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    await asyncio.gather(
        play_to_the_end(ann, by_keyboard, by_drag, lambda _name: ann.page.keyboard.press(" ")),
        play_to_the_end(bob, by_touch, by_touch, tap_button),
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
