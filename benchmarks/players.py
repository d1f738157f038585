"""Pairs of extended clients on real sockets, light enough to keep a server busy."""

import asyncio
from collections.abc import Awaitable, Callable
from random import Random
from time import perf_counter

import chess
from picows import WSTransport

from benchmarks.client import CHESS, TIMEOUT_S, Client, frame
from benchmarks.servers import RELAY, Server
from tests.support.random_games import is_over

AT_ONCE = 25  # how many pairs set up or resign together
OPENING_PLIES = 2  # played while setting up, so that the clocks are running when we measure


def random_game(random: Random, plies: int) -> chess.Board:
    """It is not over by its last move."""
    board = chess.Board()
    while board.ply() < plies:
        board.push(random.choice(list(board.legal_moves)))
        if is_over(board):
            board.reset()
    return board


def script(random: Random, plies: int) -> list[bytes]:
    moves = enumerate(random_game(random, plies).move_stack, 1)
    return [frame("MoveC2S", uci=move.uci(), ply=ply, thinkMs=0) for ply, move in moves]


class Player(Client):
    def __init__(self, pair: "Pair", seat: int) -> None:
        super().__init__()
        self.pair = pair
        self.seat = seat
        self.plies_seen = 0

    def on_ws_disconnected(self, transport: WSTransport) -> None:
        self.pair.fail(f"The server closed a socket. {self.farewell}")

    def on_payload(self, payload: bytes) -> None:
        if payload.startswith(b'{"type":"MoveS2C"'):
            self.plies_seen += 1
            if self.plies_seen % 2 == self.seat:  # it was the opponent's move
                self.pair.arrived()
        elif payload.startswith(b'{"type":"MoveResultS2C"'):
            if b'"error":"' in payload:
                self.pair.fail(payload.decode())
        else:
            super().on_payload(payload)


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
        player = Player(self, seat)
        ports = self._server.ports
        await player.connect(ports[seat % len(ports)], str(self._number) if is_relay else CHESS)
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
            self.game_id: str = (await seated)["id"]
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

    def stop(self) -> None:
        """Make the next move the last."""
        self._until_ply = self._ply + 1

    async def resign(self) -> None:
        if self._server.name != RELAY:
            ended = self.players[1].expect("GameEndedS2C")
            await self.players[0].ask("ResignC2S", "GameEndedS2C")
            await ended

    async def disconnect(self) -> None:
        for player in self.players:
            await player.disconnect()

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


async def for_each(pairs: list[Pair], work: Callable[[Pair], Awaitable[None]]) -> None:
    waiting = iter(pairs)

    async def take_turns() -> None:
        for pair in waiting:
            await work(pair)

    await asyncio.gather(*(take_turns() for _n in range(AT_ONCE)))
