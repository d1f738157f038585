import asyncio

from chesssite.servers.keepalive import Keepalive
from games.sockets.asgi import PING_MS


async def test_an_answered_ping_leaves_its_round_trip_in_the_scope(settings):
    settings.PING_INTERVAL_S = 0
    scope, pinged = {}, asyncio.Event()

    keepalive = Keepalive(scope, pinged.set, drop=lambda: None)
    settings.PING_INTERVAL_S = 60
    keepalive.answered()  # a pong that nobody asked for
    assert scope == {}
    await pinged.wait()
    await asyncio.sleep(0.05)
    keepalive.answered()
    keepalive.stop()
    assert scope[PING_MS] >= 49
