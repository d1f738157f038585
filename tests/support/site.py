"""A worker and its consumers in the test's own process, where a test can move time on."""

import asyncio

from django.db.models import F

from accounts.models import Token, User
from games.bots.computer import Computer
from games.live.matches.notary import Notary
from games.live.worker import Worker
from games.models import Heartbeat, SiteClock
from games.protocols.backgammon.consumer import BackgammonConsumer
from games.protocols.chess.consumer import ChessConsumer
from tests.support.client import Client, fresh_name, start_game
from tests.support.gammon_client import GammonClient, start_match

HOST = "club.test"


class Loopback:
    """The client's end of a consumer."""

    def __init__(self, consumer):
        self._in, self._out = asyncio.Queue(), asyncio.Queue()
        self._in.put_nowait({"type": "websocket.connect"})
        headers = [(b"host", HOST.encode())]
        self.scope = scope = {"type": "websocket", "headers": headers, "client": ["127.0.0.1", 1]}
        self._task = asyncio.create_task(consumer(scope, self._in.get, self._out.put))

    async def send(self, text):
        self._in.put_nowait({"type": "websocket.receive", "text": text})

    async def recv(self):
        while (message := await self._out.get())["type"] == "websocket.accept":
            pass
        assert message["type"] == "websocket.send", f"The socket was closed: {message}"
        return message["text"]

    async def close(self, code=1000):
        self._in.put_nowait({"type": "websocket.disconnect", "code": code})
        await self._task


class Site:
    """Give it a layer of its own to make a worker that hears no broadcast."""

    def __init__(self, layer=None, *, alone=True):
        self.worker = Worker(Computer(), layer)
        self.notary = Notary(self.worker)
        self._alone = alone

    async def __aenter__(self):
        await self.worker.start(alone=self._alone)
        return self

    async def __aexit__(self, *error):
        await self.worker.stop()

    def connect(self):
        return Client(Loopback(ChessConsumer(self.worker)))

    async def gammon(self, key=None):
        """A backgammon client that has been welcomed, and has not said hello."""
        socket = Loopback(BackgammonConsumer(self.worker, self.notary))
        return await GammonClient(socket, HOST, key).welcomed()

    async def gammon_player(self, key=None, **hello):
        """One that has said hello: as a new guest, unless the key is known."""
        return await (await self.gammon(key)).hello(**hello)

    async def match(self, **seek):
        """Two backgammon clients, by seat, after the opening roll."""
        players = await self.gammon_player(), await self.gammon_player()
        await start_match(*players, **seek)
        return players

    async def classic(self, **credentials):
        return await self.connect().login(**credentials)

    async def extended(self, **credentials):
        return await self.connect().login(extended=True, **credentials)

    async def game(self, **terms):
        """Two extended clients, white and black, at the start of a game."""
        white, black = await self.extended(), await self.extended()
        await start_game(white, black, **terms)
        return white, black

    async def database(self, query, *args):
        return await self.worker.writer.run(query, *args)

    async def table(self, client):
        return await self.worker.tables.open(client.game_id)

    async def pass_time(self, seconds):
        def advance():
            SiteClock.objects.update(downtime_ms=F("downtime_ms") - seconds * 1000)
            Heartbeat.objects.update(at_ms=F("at_ms") + seconds * 1000)

        await self.database(advance)
        await self.worker.pulse.beat()
        await self.worker.tables.sweep()
        await self.worker.tend_invites()

    async def account(self):
        """An extended client, logged in by token to an account of its own."""

        def make():
            return Token.issue(User.objects.create_user(fresh_name()), "test")[1]

        return await self.extended(token=await self.database(make))
