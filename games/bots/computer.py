"""Sits at the tables where the computer has a seat."""

from typing import Any, Protocol, TypeVar

from games.bots.backgammon.player import BackgammonPlayer
from games.bots.chess.player import ChessPlayer
from games.live.table import Table
from games.live.tasks import Tasks
from games.rules.game import Action, Refusal

S = TypeVar("S")


class Player(Protocol[S]):
    """How the computer plays one kind of game."""

    def awaited(self, table: Table, seat: int) -> S | None:
        """The game, if it is of this kind and waits for this seat to decide something."""

    def same_question(self, now: S, then: S) -> bool: ...

    async def decide(self, table: Table, state: S, seat: int, level: str) -> Action:
        """In time, whatever the engines do."""

    async def stop(self) -> None: ...


class Computer:
    """A `games.live.services.Bots`. It remembers nothing of a game, so any worker can take over."""

    def __init__(self) -> None:
        self._players: list[Player[Any]] = [ChessPlayer(), BackgammonPlayer()]
        self._tasks = Tasks()
        self._busy: set[str] = set()  # games' ids
        self._stopped = False

    def attend(self, table: Table) -> None:
        card = table.record.card
        if self._stopped or card.id in self._busy:
            return
        for seat, seated in enumerate(card.players):
            for player in self._players:
                if seated.bot and player.awaited(table, seat):
                    self._busy.add(card.id)
                    self._tasks.spawn(self._sit(table, player, seat, seated.bot))

    async def stop(self) -> None:
        self._stopped = True
        await self._tasks.cancel_all()
        for player in self._players:
            await player.stop()

    async def _sit(self, table: Table, player: Player[S], seat: int, level: str) -> None:
        """Acts until the game waits for the opponent. After a failure, the sweep calls again."""
        try:
            while state := player.awaited(table, seat):
                action = await player.decide(table, state, seat, level)
                now = player.awaited(table, seat)
                if now and player.same_question(now, state):
                    try:
                        await table.act(action)
                    except Refusal:
                        if table.record.state is now:
                            return
        finally:
            self._busy.discard(table.record.card.id)
