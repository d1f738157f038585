"""A player who reconnects and resends as the pages do, and notes whatever should not happen."""

import asyncio
import json
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from random import uniform
from time import monotonic
from typing import Any

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

RETRY_S = 0.5
LISTS = tuple(f'{{"type":"{name}S2C"' for name in ("UserList", "Games", "Seeks", "Counts"))


@dataclass
class Match:
    """What two players have agreed to play, and what became of it."""

    script: list[str]
    terms: dict[str, Any]
    pace_s: float
    limit: int  # the ply to stop at
    id: str = ""
    acknowledged: int = 0
    longest_wait_s: float = 0  # from first sending a move until the opponent has it
    sent_at: dict[int, float] = field(default_factory=dict)
    refusals: Counter[str] = field(default_factory=Counter)
    problems: list[str] = field(default_factory=list)


class Player:
    def __init__(self, name: str, match: Match, seat: int, urls: list[str]) -> None:
        """`urls` are the servers that it tries, in order."""
        self.name, self.match, self.seat, self.urls = name, match, seat, urls
        self.moves: list[str] = []
        self.clocks: dict[str, Any] | None = None
        self.logins = 0
        self.online = self.seated = self.finished = False
        self.leaving = False
        self._token: str | None = None
        self._socket: ClientConnection | None = None
        self._answered = asyncio.Event()
        self._prompted = asyncio.Event()

    async def run(self) -> None:
        await asyncio.gather(self.stay_connected(), self._play())

    def another_tab(self) -> "Player":
        """Run it with `stay_connected`: it follows the game, and makes no moves."""
        tab = Player(self.name, self.match, self.seat, self.urls)
        tab._token = self._token
        return tab

    async def send(self, packet_type: str, **data: object) -> None:
        with suppress(WebSocketException):
            if self._socket:
                await self._socket.send(json.dumps({"type": packet_type, "data": data}))

    def prompt(self) -> None:
        self._prompted.set()

    def drop(self) -> None:
        """As a network does, with no goodbye."""
        self.online = self.seated = False
        if self._socket:
            self._socket.transport.abort()

    async def stay_connected(self) -> None:
        while True:
            for url in self.urls:
                with suppress(OSError, WebSocketException):
                    await self._visit(url)
                    break
            await asyncio.sleep(uniform(0, RETRY_S))

    async def _visit(self, url: str) -> None:
        self._socket = await connect(url, proxy=None, ping_interval=None, open_timeout=60)
        try:
            who = {"token": self._token} if self._token else {"username": self.name}
            await self.send("LoginC2S", extended=True, **who)
            with suppress(WebSocketException):
                while True:
                    frame = str(await self._socket.recv())
                    if not frame.startswith(LISTS):
                        packet = json.loads(frame)
                        await self._hear(packet["type"], packet["data"])
        finally:
            self.drop()
            self._answered.set()

    async def _hear(self, packet_type: str, data: Any) -> None:
        match packet_type:
            case "LoginResultS2C" if not data["error"]:
                self._token = self._token or data["token"]
                self.online = True
                self.logins += 1
            case "InviteS2C":
                await self.send("InviteResponseC2S", gameId=data["gameInfo"]["id"], accept=True)
            case "GameS2C":
                if data["moves"][: len(self.moves)] != self.moves:
                    self._complain(f"had {self.moves}, and is now told {data['moves']}")
                self.match.id, self.seated = data["id"], True
                self.moves, self.clocks = data["moves"], data["clocks"]
                self._see_move()
            case "MoveS2C":
                if data["ply"] != len(self.moves) + 1:
                    self._complain(f"got ply {data['ply']} after {len(self.moves)}")
                self.moves.append(data["uci"])
                self.clocks = data["clocks"]
                self._see_move()
            case "ClocksS2C":
                self.clocks = data["clocks"]
            case "MoveResultS2C":
                if data["error"]:
                    self.match.refusals[data["error"]] += 1
                else:
                    self.match.acknowledged = max(self.match.acknowledged, data["ply"])
                self._answered.set()
            case "GameEndedS2C":
                self.finished = True
                if not self.leaving:
                    self._complain(f"saw the game end by {data['reason']}")
            case "LoginResultS2C" | "CreateGameResultS2C" if data["error"]:
                self._complain(f"was refused: {data['error']}")

    def _see_move(self) -> None:
        match, ply = self.match, len(self.moves)
        if ply % 2 == self.seat and (sent_at := match.sent_at.pop(ply, None)):
            match.longest_wait_s = max(match.longest_wait_s, monotonic() - sent_at)
        self.prompt()

    async def _play(self) -> None:
        match = self.match
        while True:
            await self._prompted.wait()
            self._prompted.clear()
            ply = len(self.moves) + 1
            if len(self.moves) % 2 != self.seat or ply > match.limit:
                continue
            await asyncio.sleep(match.pace_s * uniform(0.5, 1.5))
            # Until it is acknowledged, even if it has been seen on the board: that must be safe.
            while match.acknowledged < ply <= match.limit and not self.finished:
                if self.seated:
                    match.sent_at.setdefault(ply, monotonic())
                    self._answered.clear()
                    await self.send("MoveC2S", uci=match.script[ply - 1], ply=ply, gameId=match.id)
                    await self._answered.wait()
                if match.acknowledged < ply:
                    await asyncio.sleep(RETRY_S)

    def _complain(self, problem: str) -> None:
        self.match.problems.append(f"{self.name} {problem}")
