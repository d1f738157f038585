"""Games in play, with the two players of each on different servers, and their audit."""

import asyncio
import json
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cache
from itertools import count
from random import Random
from typing import Any, Self

import chess

from benchmarks.faults.player import Match, Player
from tests.support.waiting import eventually

PLIES = 600
SEATED_AT_ONCE = 50
PATIENCE_S = 40.0
AT_LEISURE = {"clock": {"initial": 900, "increment": 0}}
# These games are lost on time if an outage is charged to them.
HURRIED_S = 6
HURRIED = {"maxSecondsPerMove": HURRIED_S}

Sql = Callable[[str], list[Any]]

_numbers = count(1)


@cache
def script(seed: int) -> list[str]:
    """A long game that does not end."""
    random, board = Random(seed), chess.Board()
    while len(board.move_stack) < PLIES:
        moves = list(board.legal_moves)
        random.shuffle(moves)
        moves.sort(key=board.is_zeroing, reverse=board.halfmove_clock > 60)
        for move in moves:
            board.push(move)
            if not (board.is_game_over() or board.is_repetition(3) or board.is_fifty_moves()):
                break
            board.pop()
        else:
            return script(seed + 1000)
    return [move.uci() for move in board.move_stack]


class Crowd:
    """As a context manager it seats the players and sets them playing, and audits at the end."""

    def __init__(
        self, urls: list[str], sql: Sql, games: int, *, hurried: int = 0, pace_s: float = 0.5
    ) -> None:
        self._sql = sql
        self._tasks: list[asyncio.Task[None]] = []
        self.matches = [
            Match(script(n % 4), HURRIED if n >= games - hurried else AT_LEISURE, pace_s, PLIES)
            for n in range(games)
        ]
        self.players = [
            Player(f"crowd{next(_numbers)}", match, seat, _rotated(urls, number + seat))
            for number, match in enumerate(self.matches)
            for seat in (0, 1)
        ]

    async def __aenter__(self) -> Self:
        try:
            for first in range(0, len(self.players), 2 * SEATED_AT_ONCE):
                await self._seat(self.players[first : first + 2 * SEATED_AT_ONCE])
            await self.until(lambda player: len(player.moves) >= 2, "the clocks run")
        except BaseException:
            await self._disperse()
            raise
        return self

    async def __aexit__(self, error_type: object, *error: object) -> None:
        try:
            if error_type is None:
                await self.audit()
                for player in self.players:
                    player.leaving = True
                for white in self.players[: 2 * len(self.matches) : 2]:
                    await white.send("ResignC2S")
                await self.until(lambda player: player.finished, "the games are over")
        finally:
            await self._disperse()
        if error_type is None:
            await eventually(lambda: not self._online(), "nobody is online", self._patience_s)

    @property
    def _patience_s(self) -> float:
        return PATIENCE_S + len(self.players) / 25

    @property
    def acknowledged(self) -> int:
        return sum(match.acknowledged for match in self.matches)

    @property
    def refusals(self) -> Counter[str]:
        return sum((match.refusals for match in self.matches), Counter())

    @property
    def longest_wait_s(self) -> float:
        return max(match.longest_wait_s for match in self.matches)

    async def until(self, holds: Callable[[Player], object], what: str) -> None:
        """Wait for something to be so of every player."""

        def done() -> bool:
            problems = [problem for match in self.matches for problem in match.problems]
            assert not problems, problems
            return all(map(holds, self.players))

        await eventually(done, what, self._patience_s)

    async def play_on(self) -> None:
        """Wait for every player to have a move stored that has not been sent yet."""
        goals = {player: player.match.acknowledged + 3 for player in self.players}
        await self.until(lambda player: len(player.moves) >= goals[player], "play goes on")

    async def open_tabs(self, each: int) -> None:
        tabs = [player.another_tab() for player in self.players * each]
        self.players += tabs
        self._tasks += [asyncio.create_task(tab.stay_connected()) for tab in tabs]
        await self.until(lambda player: player.seated, "the tabs are open")

    def stop_after(self, plies: int) -> None:
        for player in self.players:
            player.match.limit = player.match.acknowledged + plies
            player.prompt()

    async def audit(self) -> None:
        """Play goes on, nobody is a ghost, and players and database agree on every move."""
        await self.until(lambda player: player.seated, "everyone is back")
        everyone = Counter(player.name for player in self.players)
        await eventually(lambda: self._online() == everyone, "just their sockets are online")
        self.stop_after(3)
        await self.until(
            lambda player: len(player.moves) == player.match.acknowledged == player.match.limit,
            "play goes on",
        )
        stored = self._stored_moves()
        for player in self.players:
            match = player.match
            assert player.moves == stored[match.id] == match.script[: match.acknowledged], match.id
        assert all("database" in refusal for refusal in self.refusals), self.refusals

    async def _seat(self, players: list[Player]) -> None:
        self._tasks += [asyncio.create_task(player.run()) for player in players]
        await eventually(lambda: all(player.online for player in players), "they are logged in")
        for white, black in zip(players[::2], players[1::2], strict=True):
            terms = white.match.terms
            await white.send(
                "CreateGameC2S", requestedOpponent=black.name, ownColor="WHITE", **terms
            )
        await eventually(lambda: all(player.seated for player in players), "the games start")

    async def _disperse(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.wait(self._tasks)

    def _online(self) -> Counter[str]:
        ours = {player.name for player in self.players}
        rows = self._sql("SELECT name FROM games_presence JOIN accounts_user u ON u.id = user_id")
        return Counter(name for (name,) in rows if name in ours)

    def _stored_moves(self) -> dict[str, list[str]]:
        moves: dict[str, list[str]] = defaultdict(list)
        for game_id, events in self._sql(
            "SELECT game_id, events FROM games_entry JOIN games_game g ON g.id = game_id"
            " WHERE ended_at IS NULL ORDER BY seq"
        ):
            moves[game_id] += [event["uci"] for event in json.loads(events) if "uci" in event]
        return moves


def _rotated(urls: list[str], by: int) -> list[str]:
    by %= len(urls)
    return urls[by:] + urls[:by]
