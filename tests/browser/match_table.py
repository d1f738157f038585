"""A page at a backgammon match, and an opponent who needs no browser."""

import asyncio
import re
from contextlib import AsyncExitStack

import pytest
from playwright.async_api import expect

from tests.browser.visitor import GAME_URL
from tests.support.gammon_client import GammonClient

BAR, OFF = 24, 25
STILL = {"reduced_motion": "reduce"}  # the page then paces nothing but a game's result
DRAWN = """() => {
    const sides = { white: Array(26).fill(0), black: Array(26).fill(0) };
    for (const each of document.querySelectorAll('.checker')) {
        sides[each.classList[1]][each.dataset.at]++;
    }
    return [sides.white, sides.black];
}"""
OFFERED = """() => {
    const all = (selector, read) => [...document.querySelectorAll(selector)].map(read);
    const shown = name => !document.querySelector(`[data-action=${name}]`).hidden;
    return {
        movable: all('.checker.movable', each => +each.dataset.at).sort((a, b) => b - a),
        targets: all('.target', each => +each.dataset.to).sort((a, b) => a - b),
        blots: all('[role=gridcell]', each => /^(\\d+): 1 for /.exec(each.ariaLabel)?.[1] - 1),
        roll: shown('roll'),
        done: shown('done'),
        over: !document.querySelector('#looking').hidden,
    };
}"""


def written(hops):
    def name(index):
        return {BAR: "bar", OFF: "off"}.get(index, index + 1)

    return " ".join(f"{name(hop['from'])}/{name(hop['to'])}" for hop in hops)


class Sitter:
    """A visitor at a match. Places are indices in their own numbering."""

    def __init__(self, visitor):
        self.page, self.name = visitor.page, visitor.name
        self.button, self.prompt = visitor.button, visitor.prompt
        self.connected, self.toasts = visitor.connected, visitor.toasts
        self._places = {}

    async def offered(self):
        return await self.page.evaluate(OFFERED)

    async def sees(self, pos):
        await self.page.wait_for_function(f"pos => '' + ({DRAWN})() === '' + pos", arg=pos)

    async def point_at(self, index):
        if index not in self._places:
            name = {BAR: "the bar", OFF: "off"}.get(index, index + 1)
            cell = self.page.locator(f"[role=gridcell][aria-label^='{name}:']")
            box = await (cell.first if index == BAR else cell.last).bounding_box()
            self._places[index] = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        return self._places[index]

    async def click(self, index):
        await self.page.mouse.click(*await self.point_at(index))

    async def tap(self, index):
        await self.page.touchscreen.tap(*await self.point_at(index))

    async def drag(self, start, choose):
        """`choose` picks among the targets, which show once the checker is lifted."""
        mouse = self.page.mouse
        x, y = await self.point_at(start)
        await mouse.move(x, y)
        await mouse.down()
        await mouse.move(x, y + 20)
        await mouse.move(*await self.point_at(choose(await self.offered())))
        await mouse.up()

    async def type(self, text):
        box = self.page.get_by_label("Type a move")
        await box.fill(text)
        await box.press("Enter")

    async def make_any_move(self):
        """By mouse, with the first die each time."""
        await expect(self.page.locator(".checker.movable").first).to_be_attached()
        while movable := (await self.offered())["movable"]:
            await self.click(movable[0])
            await self.click(movable[0])
        await self.button("Done").click()


async def accept_link(visitor, link):
    await visitor.open(link)
    await visitor.button("Accept").click()


async def at_match(visitor):
    await visitor.page.wait_for_url(GAME_URL)
    await visitor.connected()
    return Sitter(visitor)


async def hand_over(rival, seed=0):
    """The rival plays, with no cube, until the decision is the page's."""
    count = rival.state["eventCount"] if rival.state else 0
    await rival.play_on(seed, stop=lambda r: r.state and r.state["eventCount"] >= max(count, 2))
    while rival.decides:
        if rival.game["phase"] == "to-roll":
            await rival.act("roll", x=rival.next_link)
        else:
            await rival.act("play", hops=rival.game["legal"][0])
        await rival.until("event")


async def heard(rival, kind):
    """The next event of this type."""
    return (await rival.until("event", lambda message: message["ev"]["type"] == kind))["ev"]


async def has_heard_nothing(rival):
    return "event" not in [message["t"] for message in await rival.drain()]


async def give_turn(sitter, rival):
    """From the first moves of a game, plays on until the rival is to roll."""
    await hand_over(rival)
    if rival.game["phase"] == "to-roll":
        await sitter.button("Roll").click()
        await heard(rival, "roll")
    await sitter.make_any_move()
    await heard(rival, "play")


async def roll_for(sitter, rival):
    """Plays on until the page has dice to play."""
    await hand_over(rival)
    if rival.game["phase"] == "to-roll":
        await sitter.button("Roll").click()
        await heard(rival, "roll")
    await expect(sitter.page.locator(".checker.movable").first).to_be_attached()


@pytest.fixture
async def sit_at_match(server, guest):
    """Returns a sitter, and their rival, once the opening roll is thrown."""
    async with AsyncExitStack() as stack:

        async def new_match(visitor=None, **terms):
            visitor = visitor or await guest(**STILL)
            rival = await GammonClient.connect(server.gammon_url)
            stack.push_async_callback(rival.close)
            await rival.hello(resumable=True)
            await rival.send("seek", private=True, **{"matchLength": 5, **terms})
            await accept_link(visitor, f"/backgammon/#c={(await rival.until('seeking'))['id']}")
            opened = rival.play_on(stop=lambda r: r.state and r.state["eventCount"] == 2)
            sitter, _ending = await asyncio.gather(at_match(visitor), opened)
            await expect(sitter.page).to_have_title(re.compile("^Your turn|to play"))
            return sitter, rival

        yield new_match
