"""A client of the chess protocol, on a real socket or straight onto a consumer."""

import asyncio
import json
from itertools import count

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

PASSWORD = "knight-takes-pawn-7"
LISTS = ("UserListS2C", "GamesS2C", "SeeksS2C", "CountsS2C")
PATIENCE_S = 15

_numbers = count(1)


def fresh_name(stem="player"):
    return f"{stem}{next(_numbers)}"


async def open_socket(url, **options):
    return await connect(url, **{"proxy": None, "ping_interval": None, "max_queue": None} | options)


class Client:
    """`socket` needs `send`, `recv` and `close`, as in the websockets library."""

    def __init__(self, socket):
        self.socket = socket
        self.name = self.token = self.game_id = None

    @classmethod
    async def connect(cls, url, **options):
        return cls(await open_socket(url, **options))

    async def send(self, packet_type, **data):
        await self.socket.send(json.dumps({"type": packet_type, "data": data}))

    async def receive(self, timeout=PATIENCE_S):
        """The next packet's type and data."""
        packet = json.loads(await asyncio.wait_for(self.socket.recv(), timeout))
        return packet["type"], packet["data"]

    async def expect(self, packet_type):
        """The next packet's data, which must be of this type. Only the lists may come first."""
        while True:
            found, data = await self.receive()
            if found == packet_type:
                return data
            assert found in LISTS, f"{self.name} wanted {packet_type}, and got {found} {data}"

    async def until(self, packet_type, such_that=lambda data: True, timeout=PATIENCE_S):
        """The data of the next such packet, whatever comes first."""
        async with asyncio.timeout(timeout):
            while True:
                found, data = await self.receive(timeout)
                if found == packet_type and such_that(data):
                    return data

    async def drain(self):
        """Every packet but the lists that the server had queued by now."""
        await self.send("LoginC2S")  # refused, to any kind of client that is logged in
        packets = []
        while (packet := await self.receive())[0] != "LoginResultS2C":
            if packet[0] not in LISTS:
                packets.append(packet)
        return packets

    async def closed(self, timeout=PATIENCE_S):
        """Waits for the server to close the socket, and gives the code and reason."""
        try:
            async with asyncio.timeout(timeout):
                while True:
                    await self.socket.recv()
        except ConnectionClosed as closed:
            return (closed.rcvd.code, closed.rcvd.reason) if closed.rcvd else (1006, "")

    async def close(self):
        await self.socket.close()

    async def try_login(self, **credentials):
        await self.send("LoginC2S", **credentials)
        return await self.expect("LoginResultS2C")

    async def login(self, **credentials):
        """With no credentials but `extended`, as a new guest."""
        if set(credentials) <= {"extended"}:
            credentials["username"] = fresh_name()
        result = await self.try_login(**credentials)
        assert result["error"] is None, result["error"]
        self.name = result["user"] and result["user"]["username"]
        self.token = result["token"] or credentials.get("token")
        self.extended = credentials.get("extended", False)
        return self

    async def invite(self, opponent, **terms):
        await self.send("CreateGameC2S", requestedOpponent=opponent.name, **terms)
        result = await self.until("CreateGameResultS2C")
        assert result["error"] is None, result["error"]
        await opponent.until("InviteS2C", lambda i: i["gameInfo"]["id"] == result["gameId"])
        return result["gameId"]

    async def try_move(self, uci, **fields):
        await self.send("MoveC2S", uci=uci, **fields)
        return await self.until("MoveResultS2C")


async def log_in(server, **credentials):
    return await (await Client.connect(server.socket_url)).login(extended=True, **credentials)


async def resign(loser, winner):
    await loser.send("ResignC2S")
    for client in (loser, winner):
        await client.until("GameEndedS2C")


async def start_game(white, black, **terms):
    """Returns the GameS2C, having read both clients up to the end of the start."""
    game_id = await white.invite(black, ownColor="WHITE", **terms)
    await black.send("InviteResponseC2S", gameId=game_id, accept=True)
    for player in (white, black):
        player.game_id = game_id
        game = await player.until("GameS2C")
        if not player.extended:
            await player.expect("BoardS2C")
    return game


async def play(first, second, *ucis):
    """Plays moves in turn, reading both clients past each. Returns the last MoveS2C."""
    moved = None
    for uci in ucis:
        result = await first.try_move(uci)
        assert result["error"] is None, f"{uci}: {result['error']}"
        for player in (first, second):
            moved = await player.until("MoveS2C")
            if not player.extended:
                await player.expect("BoardS2C")
        first, second = second, first
    return moved
