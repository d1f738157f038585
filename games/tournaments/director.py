"""Keeps tournaments going. Every worker has a director, and none of them owns a tournament.

A director remembers nothing that matters: each turn it reads what is left to do.
"""

import asyncio
from functools import partial
from time import monotonic

from accounts.batches import batched
from games.live import lobby
from games.live.broadcasts import wait_or_poll
from games.live.chores import aside
from games.live.worker import Worker
from games.models import Tournament
from games.sockets.asgi import Message
from games.tournaments import arenas, changes, results, seating, timers

MIN_PAUSE_S = 0.25
BUSY_INTERVAL_S = 1.0
IDLE_INTERVAL_S = 5.0  # for what a command has done, or a lost broadcast
TIMER_SLACK_S = 0.005
ARENA_INTERVAL_S = 1.5  # so that there is a choice of opponents
STARTED_AT_ONCE = 10


class Director:
    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._woken = asyncio.Event()
        self._needed = True
        self._next_turn_at = 0.0
        self._tending: set[str] = set()
        self._again: set[str] = set()
        self._arenas_paired_at: dict[str, float] = {}
        self._outages: int | None = None
        self._up_since_ms = 0

    async def start(self) -> None:
        """Once the worker has started. Its work ends with the worker's."""
        await self._worker.layer.listen(changes.GROUP, self._on_change)
        await self._worker.layer.listen(lobby.GROUP, self._on_lobby_change)
        self._note_outages()
        self._worker.tasks.repeat(self._take_turn, every_s=MIN_PAUSE_S)

    def stop(self) -> None:
        self._worker.layer.unlisten(changes.GROUP, self._on_change)
        self._worker.layer.unlisten(lobby.GROUP, self._on_lobby_change)

    def _on_change(self, _message: Message) -> None:
        self._woken.set()

    def _on_lobby_change(self, _message: Message) -> None:
        """Someone has come online, or a game has ended."""
        if self._needed:
            self._woken.set()

    async def _take_turn(self) -> None:
        await wait_or_poll(self._woken, self._next_turn_at - monotonic())
        self._woken.clear()
        ids = await self.in_need()
        self._needed = bool(ids)
        timers_s = [left_s + TIMER_SLACK_S for left_s in ids.values() if left_s > 0]
        wait_s = min([BUSY_INTERVAL_S, *timers_s]) if ids else IDLE_INTERVAL_S
        self._next_turn_at = monotonic() + wait_s
        if not ids and not self._tending:
            self._arenas_paired_at.clear()
        self._again |= self._tending.intersection(ids)
        for tournament_id in set(ids) - self._tending:
            self._tending.add(tournament_id)
            self._worker.tasks.spawn(self._tend_alone(tournament_id))

    async def in_need(self) -> dict[str, float]:
        worker = self._worker
        return await worker.read(timers.in_need, worker.pulse.now_ms(), IDLE_INTERVAL_S)

    async def _tend_alone(self, tournament_id: str) -> None:
        """Each in a task of its own, so that one's pairing or failure holds up no other."""
        try:
            await self.tend(tournament_id)
        finally:
            self._tending.discard(tournament_id)
            if tournament_id in self._again:
                self._again.discard(tournament_id)
                self._woken.set()

    async def tend(self, tournament_id: str) -> None:
        """Do all that this tournament is waiting for. Safe to call at any time."""
        worker = self._worker
        if not worker.healthy:  # play time may be about to go back
            return
        self._note_outages()
        is_arena, pairs = await aside(partial(self._prepare, tournament_id, worker.pulse.now_ms()))
        start_games = arenas.start_games if is_arena else seating.start_games
        for some in batched(pairs, STARTED_AT_ONCE):
            # One at a time, so that moves and others' requests get their turn in between.
            now_ms = await worker.pulse.fresh_now_ms()
            await worker.writer.run(start_games, tournament_id, some, now_ms)

    def _note_outages(self) -> None:
        pulse = self._worker.pulse
        if pulse.outages != self._outages:
            self._outages, self._up_since_ms = pulse.outages, pulse.now_ms()

    def _prepare(self, tournament_id: str, now_ms: int) -> tuple[bool, list[seating.Pair]]:
        """All that reads much or pairs, on a thread aside. Returns the games to start."""
        if (tournament := Tournament.objects.filter(pk=tournament_id).first()) is None:
            return False, []
        results.collect(tournament)
        if timers.start_round_if_due(tournament, now_ms):
            tournament.refresh_from_db()
        if not tournament.is_arena:
            return False, seating.call_players(tournament, now_ms, self._up_since_ms)
        paired_at = self._arenas_paired_at.get(tournament_id, -ARENA_INTERVAL_S)
        if arenas.close_if_due(tournament, now_ms) or monotonic() < paired_at + ARENA_INTERVAL_S:
            return True, []
        self._arenas_paired_at[tournament_id] = monotonic()
        return True, arenas.pair(tournament, now_ms)
