"""A running server, with browsers and sockets to use it through."""

import asyncio
import re
from contextlib import AsyncExitStack, asynccontextmanager

import httpx
from websockets.exceptions import ConnectionClosed

from accounts.identity import Roll
from tests.support.client import PASSWORD, Client, fresh_name


class Browser(httpx.AsyncClient):
    name = None

    async def submit(self, path, **fields):
        if "csrftoken" not in self.cookies:
            await self.get("/accounts/login/")
        token = self.cookies["csrftoken"]
        return await self.post(path, data={"csrfmiddlewaretoken": token, **fields})

    async def accepted(self, path, **fields):
        response = await self.submit(path, **fields)
        assert response.status_code == 302, response.text

    async def sign_up(self):
        self.name = fresh_name("member")
        await self.accepted(
            "/accounts/signup/", username=self.name, password1=PASSWORD, password2=PASSWORD
        )
        return self

    async def sign_in(self, name):
        self.name = name
        await self.accepted("/accounts/login/", username=name, password=PASSWORD)
        return self

    async def new_token(self):
        """Its secret, and the address that revokes it."""
        page = (await self.submit("/accounts/tokens/", label="bot")).text
        revoke = re.search(r"/accounts/tokens/\d+/revoke/", page)[0]
        return re.search(r"<code>(.+?)</code>", page)[1], revoke


class Site:
    def __init__(self, server, stack):
        self.server = server
        self._stack = stack

    def browser(self):
        browser = Browser(base_url=self.server.url, trust_env=False, verify=False, timeout=30)
        self._stack.push_async_callback(browser.aclose)
        return browser

    async def connect(self, browser=None, **options):
        """A socket, opened as by one of that browser's pages if there is one."""
        if browser:
            cookie = {"Cookie": f"sessionid={browser.cookies['sessionid']}"}
            options = {"origin": self.server.url, "additional_headers": cookie, **options}
        client = await Client.connect(self.server.socket_url, **options)
        self._stack.push_async_callback(client.close)
        return client

    async def login(self, **credentials):
        return await (await self.connect()).login(**credentials)

    async def tab(self, browser):
        return await (await self.connect(browser)).login(username=None, extended=True)

    async def refusal(self, browser=None, **credentials):
        result = await (await self.connect(browser)).try_login(**credentials)
        assert result["error"] is not None
        return result["error"]

    async def leave(self, client):
        """Close a user's only socket, and wait until the server has them offline."""
        await client.close()
        online = (
            "SELECT 1 FROM games_presence p, accounts_user u WHERE u.id = p.user_id AND name = ?"
        )
        async with asyncio.timeout(15):
            while self.server.sql(online, client.name):  # noqa: ASYNC110
                await asyncio.sleep(0.02)

    def user_id(self, name):
        [(pk,)] = self.server.sql("SELECT id FROM accounts_user WHERE name_key = ?", name.lower())
        return pk


@asynccontextmanager
async def visiting(server):
    async with AsyncExitStack() as stack:
        yield Site(server, stack)


async def is_open(client):
    try:
        await client.drain()
    except ConnectionClosed:
        return False
    return True


def confirm(who):
    """The last check of a socket's login."""
    Roll([who]).confirm(who)
