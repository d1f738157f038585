"""Pairs of extended clients on real sockets, light enough to keep a server busy."""

import asyncio
import json
from random import Random
from time import perf_counter
from typing import Any, cast

import chess
from picows import WSFrame, WSListener, WSMsgType, WSTransport, ws_connect

from benchmarks.servers import RELAY, Server

TIMEOUT_S = 120
OPENING_PLIES = 2  # played while setting up, so that the clocks are running when we measure


def script(random: Random, plies: int) -> list[bytes]:
    """The frames of a random game that is not over by its last move."""
    board = chess.Board()
    while board.ply() < plies:
        board.push(random.choice(list(board.legal_moves)))
        if board.is_game_over(claim_draw=True):
            board.reset()
    return [
        _frame("MoveC2S", uci=move.uci(), ply=ply) for ply, move in enumerate(board.move_stack, 1)
    ]


def _frame(packet_type: str, **data: Any) -> bytes:
    return json.dumps({"type": packet_type, "data": data}).encode()


class Player(WSListener):
    def __init__(self, pair: "Pair", seat: int) -> None:
        self.pair = pair
        self.seat = seat
        self.plies_seen = 0
        self._awaited: dict[bytes, asyncio.Future[Any]] = {}

    def on_ws_connected(self, transport: WSTransport) -> None:
        self.transport = transport

    def on_ws_disconnected(self, transport: WSTransport) -> None:
        self.pair.fail("The server closed a socket.")

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        payload = frame.get_payload_as_bytes()
        if payload.startswith(b'{"type":"MoveS2C"'):
            self.plies_seen += 1
            if self.plies_seen % 2 == self.seat:  # it was the opponent's move
                self.pair.arrived()
        elif payload.startswith(b'{"type":"MoveResultS2C"'):
            if b'"error":"' in payload:
                self.pair.fail(payload.decode())
        elif frame.msg_type == WSMsgType.TEXT:
            packet_type = payload[9 : payload.index(b'"', 9)]
            if future := self._awaited.pop(packet_type, None):
                future.set_result(json.loads(payload)["data"])

    def send(self, frame: bytes) -> None:
        self.transport.send(WSMsgType.TEXT, frame)

    def expect(self, packet_type: str) -> asyncio.Future[Any]:
        self._awaited[packet_type.encode()] = asyncio.get_running_loop().create_future()
        return self._awaited[packet_type.encode()]

    async def ask(self, packet_type: str, answer: str, **data: Any) -> Any:
        self.send(_frame(packet_type, **data))
        reply = await asyncio.wait_for(self.expect(answer), TIMEOUT_S)
        if reply.get("error"):
            raise RuntimeError(reply["error"])
        return reply


class Pair:
    """Two players who go through a script, each replying when the other's move arrives."""

    def __init__(self, server: Server, number: int) -> None:
        self._server = server
        self._number = number
        self._done: asyncio.Future[None] | None = None
        self.latencies_s: list[float] = []

    async def connect(self) -> None:
        self.players = [await self._connect(seat) for seat in (0, 1)]

    async def _connect(self, seat: int) -> Player:
        is_relay = self._server.name == RELAY
        url = f"ws://127.0.0.1:{self._server.port}/{self._number if is_relay else 'ws/chess/'}"
        _transport, listener = await ws_connect(
            lambda: Player(self, seat), url, websocket_handshake_timeout=TIMEOUT_S
        )
        player = cast(Player, listener)
        if not is_relay:
            await player.ask("LoginC2S", "LoginResultS2C", username=self._name(seat), extended=True)
        return player

    def _name(self, seat: int) -> str:
        return f"{('white', 'black')[seat]}{self._number}"

    async def begin(self, frames: list[bytes]) -> None:
        white, black = self.players
        if self._server.name != RELAY:
            created = await white.ask(
                "CreateGameC2S",
                "CreateGameResultS2C",
                requestedOpponent=self._name(1),
                ownColor="WHITE",
                clock={"initial": 1800, "increment": 2},
            )
            seated = white.expect("GameS2C")
            await black.ask("InviteResponseC2S", "GameS2C", gameId=created["gameId"], accept=True)
            await seated
        white.plies_seen = black.plies_seen = self._ply = 0
        self._frames = frames
        await self.play(OPENING_PLIES, think_s=0)

    async def play(self, until_ply: int, *, think_s: float, delay_s: float = 0) -> None:
        self._loop = asyncio.get_running_loop()
        self._until_ply, self._think_s = until_ply, think_s
        self.latencies_s = []
        self._done = self._loop.create_future()
        self._loop.call_later(delay_s, self._move)
        await asyncio.wait_for(self._done, TIMEOUT_S + until_ply * think_s)

    async def resign(self) -> None:
        if self._server.name != RELAY:
            ended = self.players[1].expect("GameEndedS2C")
            await self.players[0].ask("ResignC2S", "GameEndedS2C")
            await ended

    async def disconnect(self) -> None:
        for player in self.players:
            player.transport.disconnect()
            await player.transport.wait_disconnected()

    def _move(self) -> None:
        self._sent_at = perf_counter()
        self.players[self._ply % 2].send(self._frames[self._ply])

    def arrived(self) -> None:
        self.latencies_s.append(perf_counter() - self._sent_at)
        self._ply += 1
        if self._ply == self._until_ply and self._done:
            self._done.set_result(None)
        elif self._think_s:
            self._loop.call_later(self._think_s, self._move)
        else:
            self._move()

    def fail(self, why: str) -> None:
        if self._done and not self._done.done():
            self._done.set_exception(RuntimeError(why))
