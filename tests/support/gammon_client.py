"""A client of the backgammon protocol. It shares no code with the server, so it checks it."""

import asyncio
import json
from hashlib import sha256
from random import Random
from secrets import token_bytes
from urllib.parse import urlsplit

from nacl.signing import SigningKey

from tests.support.client import PATIENCE_S, Client, fresh_name, open_socket

LINKS = 1024  # fewer than a real client has, and quicker to make


def canonical(value):
    return json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode()


def tagged(tag, body):
    return f"bg1/{tag}\0".encode() + body


class GammonClient:
    """`socket` needs `send`, `recv` and `close`. Receiving keeps `state` and the rest current."""

    def __init__(self, socket, host, key=None):
        self.socket, self.host = socket, host
        self.key = key or SigningKey.generate()
        self.pub = bytes(self.key.verify_key).hex()
        self.name = fresh_name()
        self.preimages = {}  # of every link of its chains
        self.signs = True  # each event, as it is received
        self.seat = self.match_id = self.header = self.h0 = self.head = None
        self.state = self.clocks = self.last_link = self.ending = None

    @classmethod
    async def connect(cls, url, key=None, **options):
        return await cls(await open_socket(url, **options), urlsplit(url).netloc, key).welcomed()

    async def welcomed(self):
        self.welcome = await self.expect("welcome")
        return self

    closed = Client.closed
    close = Client.close

    async def send(self, t, **fields):
        await self.socket.send(json.dumps({"t": t, **fields}))

    async def receive(self, timeout=PATIENCE_S):
        message = json.loads(await asyncio.wait_for(self.socket.recv(), timeout))
        await self._note(message)
        return message

    async def _note(self, message):
        t = message["t"]
        if t in ("matched", "resume"):
            self.seat, self.match_id = message["seat"], message["matchId"]
            self.state = self.ending = None
        if t in ("handshake", "resume"):
            self.header = message["header"]
            self.h0 = self.head = sha256(tagged("header", canonical(self.header))).digest()
            assert self.h0.hex() == message["h0"]
            self.last_link = message.get("lastLink") or self.header["players"][self.seat]["tip"]
        if t in ("event", "resume"):
            for event in message.get("events", [message.get("ev")]):
                self.head = sha256(tagged("event", self.head + canonical(event))).digest()
            assert self.head.hex() == message["hash"]
            self.state, self.clocks = message["state"], message["clocks"]
            if self.signs and (n := self.state["eventCount"]):
                await self.send("sig", n=n, sig=self.sign("sig", self.head))
        if t == "event" and (link := message["ev"].get("x")):
            if message["ev"]["type"] == "newgame":
                self.last_link = link[self.seat]
            elif message["ev"]["seat"] == self.seat:
                self.last_link = link
        if t in ("record", "aborted"):
            self.ending = message

    async def expect(self, t):
        """The next message, which must be of this type. Only the lobby may come first."""
        while (message := await self.receive())["t"] != t:
            assert message["t"] == "lobby", f"{self.name} wanted {t}, and got {message}"
        return message

    async def until(self, t, such_that=lambda message: True, timeout=PATIENCE_S):
        async with asyncio.timeout(timeout):
            while not ((message := await self.receive(timeout))["t"] == t and such_that(message)):
                pass
        return message

    async def refusal(self, t, **fields):
        """The error that answers a message."""
        await self.send(t, **fields)
        return (await self.expect("error"))["message"]

    async def drain(self):
        """Every message but the lobby that the server had queued by now."""
        await self.send("join")  # refused, whatever state the socket is in
        messages = []
        while not (message := await self.receive()).get("message", "").startswith("bad join"):
            if message["t"] != "lobby":
                messages.append(message)
        return messages

    def sign(self, tag, body):
        return self.key.sign(tagged(tag, body)).signature.hex()

    def new_tip(self):
        link = token_bytes(32)
        for _link in range(LINKS):
            link, later = sha256(link).digest(), link
            self.preimages[link.hex()] = later.hex()
        return link.hex()

    def greeting(self, **fields):
        """The fields of a `hello`. `pub=None` makes it keyless."""
        login = {name: self.welcome[name] for name in ("challenge", "serverKey")}
        sig = self.sign("login", canonical(login | {"host": self.host}))
        return {"name": self.name, "pub": self.pub, "sig": sig, "tip": self.new_tip()} | fields

    async def hello(self, **fields):
        await self.send("hello", **self.greeting(**fields))
        self.identity = await self.expect("identity")
        self.lobby = await self.expect("lobby")
        return self

    def take_over(self, earlier):
        """Become the same device as an earlier client, with its name and chains."""
        self.name, self.preimages = earlier.name, earlier.preimages
        return self

    @property
    def next_link(self):
        return self.preimages[self.last_link]

    @property
    def game(self):
        return self.state["game"]

    @property
    def decides(self):
        """Whether the match is waiting for this seat's action."""
        game = self.state and self.game
        if game and game["phase"] in ("to-roll", "to-move"):
            return game["turn"] == self.seat
        if game and game["phase"] == "cube-offered":
            return game["cubeOfferedBy"] != self.seat
        return (
            bool(game) and game["phase"] == "resign-offered" and game["resign"]["by"] != self.seat
        )

    async def ack(self):
        await self.send("ack", sig=self.sign("ack", self.h0))

    async def act(self, kind, **fields):
        await self.send("action", action={"type": kind, **fields}, expect=self.state["eventCount"])

    async def act_by_chance(self, random):
        match self.game["phase"]:
            case "to-move":
                await self.act("play", hops=random.choice(self.game["legal"]))
            case "cube-offered":
                await self.act("take")
            case "resign-offered":
                await self.act("resign-accept")
            case _ if self.game["mayDouble"] and random.random() < 0.05:
                await self.act("double")
            case _:
                await self.act("roll", x=self.next_link)

    async def play_on(self, seed=0, *, stop=lambda client: False, pause_s=0.0):
        """Does all that the match asks, to its end or until `stop`. Returns `record` or `aborted`.

        A whole match needs a pause, or a larger message bucket: see `unthrottled`.
        """
        random = Random(seed)
        owed = self.decides
        while not self.ending and not stop(self):
            if owed:
                await asyncio.sleep(pause_s)
                await self.act_by_chance(random)
            message = await self.receive()
            assert message["t"] != "error", message
            if message["t"] == "handshake" or message.get("acked") is False:
                await self.ack()
            if message["t"] == "need-entropy" or message.get("needEntropy"):
                await self.send("entropy", x=self.next_link)
            owed = message["t"] in ("event", "resume") and self.decides
        return self.ending


async def pair_up(first, second, **seek):
    """Reads both clients up to the handshake. `first` has seat 0."""
    await first.send("seek", private=True, **seek)
    await second.send("join", id=(await first.until("seeking"))["id"])
    for player in (first, second):
        await player.until("handshake")


async def start_match(first, second, **seek):
    """Reads both clients up to the opening roll."""
    await pair_up(first, second, **seek)

    def opened(client):
        return client.state and client.state["eventCount"] == 2

    for player in (first, second):
        await player.ack()
    await asyncio.gather(first.play_on(stop=opened), second.play_on(stop=opened))


def mover_first(*players):
    return sorted(players, key=lambda player: not player.decides)
