"""One person's browser, and what they do in it with a mouse."""

import json
import re

from playwright.async_api import Page, expect

from tests.support.client import PASSWORD

GAME_URL = re.compile(r"/games/[A-Za-z0-9]{8}$")
LETTERS = {"pawn": "p", "knight": "n", "bishop": "b", "rook": "r", "queen": "q", "king": "k"}


class Visitor:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.name = ""
        self.prompt = page.locator(".prompt > :visible")
        self.toasts = page.locator("#toasts")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    async def connected(self):
        await expect(self.page.locator("body")).to_have_attribute("data-link", "ready")

    async def open(self, path):
        await self.page.goto(path)
        await self.connected()

    # Joining

    async def sign_up(self, name):
        self.name = name
        await self.page.goto("/")
        await self.page.get_by_role("link", name="Create an account").click()
        await self.page.fill("[name=username]", name)
        await self.page.fill("[name=password1]", PASSWORD)
        await self.page.fill("[name=password2]", PASSWORD)
        await self.button("Sign up").click()
        await self.connected()

    async def join_as_guest(self, name):
        self.name = name
        await self.page.goto("/accounts/guest/")
        await self.page.fill("[name=name]", name)
        await self.button("Start playing").click()
        await self.connected()

    # Inviting

    async def invite(self, other, *, time="10+5", color="WHITE", fen="", ticks=(), fields=None):
        """`ticks` are the names of boxes to click, and `fields` are numbers to type."""
        page = self.page
        await self.button(f"Invite {other.name}").click()
        await page.check(f"[name=time][value='{time}']")
        await page.check(f"[name=color][value={color}]")
        for name, value in (fields or {}).items():
            await page.fill(f"[name={name}]", value)
        if fen or ticks:
            await page.get_by_text("More options").click()
            await page.fill("[name=fen]", fen)
        for name in ticks:
            await page.click(f"[name={name}]")
        await self.button("Send invite").click()

    async def start_game(self, other, **terms):
        """Returns the game's address. The inviter is White unless `color` says otherwise."""
        await self.invite(other, **terms)
        await other.button("Accept").click()
        for player in (self, other):
            await player.page.wait_for_url(GAME_URL)
            await player.connected()
        return self.page.url

    # The board

    async def point_at(self, square):
        box = await self.page.locator("cg-board").bounding_box()
        column, row = "abcdefgh".index(square[0]), 8 - int(square[1])
        if await self.page.locator(".game").get_attribute("data-orientation") == "black":
            column, row = 7 - column, 7 - row
        side = box["width"] / 8
        return box["x"] + (column + 0.5) * side, box["y"] + (row + 0.5) * side

    async def click_square(self, square):
        await self.page.mouse.click(*await self.point_at(square))

    async def click_move(self, uci):
        await expect(self.page).to_have_title(re.compile("^Your turn"))
        await self.click_square(uci[:2])
        await self.click_square(uci[2:])

    async def drag(self, uci):
        await expect(self.page).to_have_title(re.compile("^Your turn"))
        mouse = self.page.mouse
        await mouse.move(*await self.point_at(uci[:2]))
        await mouse.down()
        await mouse.move(*await self.point_at(uci[2:]), steps=3)
        await mouse.up()

    async def sees_moves(self, sans):
        await expect(self.page.locator(".moves button")).to_have_text(sans.split())

    async def sees_pieces(self, **squares):
        """Waits until each square is drawn with that FEN letter, or with nothing for None."""
        await self.page.wait_for_function(
            """([squares, letters]) => {
                const drawn = {};
                for (const piece of document.querySelectorAll('cg-board piece')) {
                    const role = Object.keys(letters).find(name => piece.classList.contains(name));
                    const white = piece.classList.contains('white');
                    drawn[piece.cgKey] = white ? letters[role].toUpperCase() : letters[role];
                }
                return Object.keys(squares).every(at => (drawn[at] ?? null) === squares[at]);
            }""",
            arg=[squares, LETTERS],
        )


async def play(first, second, moves):
    """The two take turns."""
    for ply, uci in enumerate(moves.split()):
        await (second if ply % 2 else first).click_move(uci)


class Wire:
    """Stands between a page and its socket, and can lose what passes without closing it."""

    def __init__(self):
        self.loses_outgoing = self.loses_incoming = False
        self._page_end = None

    @classmethod
    async def tap(cls, visitor):
        """Takes effect from the page's next load."""
        wire = cls()
        await visitor.page.route_web_socket(re.compile("/ws/chess/"), wire._connect)
        return wire

    async def cut(self):
        await self._page_end.close()

    def inject(self, packet_type, **data):
        self._page_end.send(json.dumps({"type": packet_type, "data": data}))

    async def _connect(self, page_end):
        if self.loses_incoming:
            await page_end.close()
            return
        server_end = page_end.connect_to_server()
        self._page_end = page_end

        def from_page(frame):
            if not self.loses_outgoing:
                server_end.send(frame)

        def from_server(frame):
            if not self.loses_incoming:
                page_end.send(frame)

        page_end.on_message(from_page)
        server_end.on_message(from_server)
