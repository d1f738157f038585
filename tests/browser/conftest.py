import asyncio
import itertools
import shutil

import pytest
from playwright.async_api import async_playwright, expect

from tests.browser.match_table import sit_at_match  # noqa: F401 (a fixture)
from tests.browser.table import log_in, sit  # noqa: F401 (fixtures)
from tests.browser.visitor import Visitor
from tests.support.server import Server

PATIENCE_MS = 20_000
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
CLASSROOM_HOST = "club.test"  # loopback, under a name that is not trusted as localhost is
# The browser has nobody to talk to but the server under test.
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-domain-reliability",
    # The last two draw an address bar that nobody sees, at a second of CPU for each window.
    "--disable-features=MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,AimEnabled,"
    "PreconnectToSearch,PaintHolding,WebUIOmniboxPopup,WebUIOmniboxAimPopup",
    "--disable-gpu",
    "--disable-sync",
    f"--host-resolver-rules=MAP {CLASSROOM_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-pings",
    "--no-proxy-server",
]
# Chromium logs each attempt to reach a server that is restarting, and a header that needs HTTPS.
HARMLESS = ("WebSocket connection to", "The Cross-Origin-Opener-Policy header has been ignored")

expect.set_options(timeout=PATIENCE_MS)
_numbers = itertools.count(100)


@pytest.fixture(scope="package")
def chromium():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        pytest.skip("Chromium is not on the PATH.")
    return path


@pytest.fixture(scope="package")
def shared_server(chromium, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("site")) as running:
        yield running


@pytest.fixture
def server(shared_server):
    # An earlier test may have failed while it had the server stopped.
    if shared_server.process.poll() is not None:
        shared_server.start()
    return shared_server


@pytest.fixture
async def visit(chromium, server):
    """Opens a browser with cookies of its own. A script error or CSP violation fails the test."""
    faults = []

    def logged(message):
        if message.type == "error" and not message.text.startswith(HARMLESS):
            faults.append(message.text)

    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=FLAGS)

        async def new_visitor(**options):
            context = await browser.new_context(base_url=server.url, **options)
            context.set_default_timeout(PATIENCE_MS)
            context.on("console", logged)
            context.on("weberror", lambda error: faults.append(error.error.stack))
            return Visitor(await context.new_page())

        yield new_visitor
        assert faults == []


@pytest.fixture
def guest(visit):
    """Brings a new guest to the home page."""

    async def new_guest(stem="guest", **options):
        visitor = await visit(**options)
        await visitor.join_as_guest(f"{stem}{next(_numbers)}")
        return visitor

    return new_guest


@pytest.fixture
async def pair(guest):
    return await asyncio.gather(guest(), guest())
