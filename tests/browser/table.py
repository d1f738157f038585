"""A page at a game, against an opponent who needs no browser."""

import json
import re
from contextlib import AsyncExitStack

import pytest
from playwright.async_api import expect

from tests.browser.visitor import GAME_URL, Wire
from tests.support.client import Client

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
PROMOTING = "7k/P6p/8/8/8/8/1p5P/7K {} - - 0 40"


@pytest.fixture
async def log_in(server):
    """Logs a socket in, by default as a new guest."""
    async with AsyncExitStack() as stack:

        async def new_client(**credentials):
            connected = await Client.connect(server.socket_url)
            stack.push_async_callback(connected.close)
            return await connected.login(extended=True, **credentials)

        yield new_client


@pytest.fixture
def sit(guest, log_in):
    """Returns a visitor at a new game, and their opponent.

    The visitor's `sent` lists what the page sends. With `tapped`, they have a `wire` instead.
    """

    async def new_game(color="WHITE", *, visitor=None, rival=None, tapped=False, **terms):
        visitor, rival = visitor or await guest(), rival or await log_in()
        if tapped:
            visitor.wire = await Wire.tap(visitor)
        visitor.sent = []
        visitor.page.on(
            "websocket",
            lambda socket: socket.on("framesent", lambda f: visitor.sent.append(json.loads(f))),
        )
        await rival.send(
            "CreateGameC2S",
            requestedOpponent=visitor.name,
            ownColor="BLACK" if color == "WHITE" else "WHITE",
            **{"clock": {"initial": 600, "increment": 0}, **terms},
        )
        await visitor.button("Accept").click()
        rival.game_id = (await rival.until("GameS2C"))["id"]
        await visitor.page.wait_for_url(GAME_URL)
        await visitor.connected()
        return visitor, rival

    return new_game


async def hears(rival, uci):
    await rival.until("MoveS2C", lambda move: move["uci"] == uci)


async def moves(rival, uci):
    assert (await rival.try_move(uci))["error"] is None


async def exchange(visitor, rival, ucis):
    """The visitor moves first, by mouse, and the two take turns."""
    for ply, uci in enumerate(ucis.split()):
        if ply % 2:
            await moves(rival, uci)
            await expect(visitor.page).not_to_have_title(re.compile("^Opponent to move"))
        else:
            await visitor.click_move(uci)
            await hears(rival, uci)


async def is_told(visitor, words):
    """Waits until a screen reader has been given these words."""
    await expect(visitor.page.locator("#announcements")).to_contain_text(words)


def moves_sent(visitor):
    return [packet["data"] for packet in visitor.sent if packet["type"] == "MoveC2S"]
