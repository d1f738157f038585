"""A table is one worker's cached copy of a game, and the sockets that follow it."""

import asyncio
from collections.abc import Callable
from time import monotonic
from typing import Any, Protocol

import msgspec
from msgspec import Struct

from games.live import journal, lobby
from games.live.cards import Person
from games.live.database import Unavailable
from games.live.records import Record, Step
from games.live.services import Services
from games.rules.game import SEATS, Action, Away, Expire, Reconnect, Refusal, Resume, Resumed, other
from games.sockets.asgi import Message

# A worker without the socket of the player who must act waits this long after the deadline,
# so that a move made in time on another worker wins the race.
DEADLINE_SLACK_MS = 2_000


class Onlooker(Struct, frozen=True, omit_defaults=True):
    """A spectator who has come or gone."""

    person: Person
    arrived: bool
    farewell: str | None = None
    rendered: dict[Any, Any] = {}  # as a step's


class Watcher(Protocol):
    resumable: bool

    def on_step(self, step: Step) -> None: ...

    def on_onlooker(self, onlooker: Onlooker) -> None: ...


def group(game_id: str) -> str:
    return f"game.{game_id}"


def row_message(row: journal.Row) -> Message:
    return {"type": "game.row", "row": row}


class Table:
    def __init__(self, record: Record, services: Services) -> None:
        self.record = record
        self.used_at = monotonic()
        self.expected = 0  # sockets that are about to attach
        self.notes: dict[Any, Any] = {}  # for what is slow to work out, and of use only here
        self._services = services
        self._group = group(record.card.id)
        self._watchers: dict[Watcher, int | None] = {}  # with their seats
        self._seated = [0, 0]  # how many sockets each seat has here
        self._onlookers: dict[int, int] = {}  # and each announced spectator, by user
        self._one_at_a_time = asyncio.Lock()
        self._own_step: Step | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._timer_ms = 0
        self._failed_ms: int | None = None  # since when its rows have not been stored
        # As the last row has it. Only when it is near is it worth asking the rules whose it is.
        self._deadline_ms = deadline.at_ms if (deadline := record.state.deadline) else None
        self._bot_seat = next((seat for seat in SEATS if record.card.players[seat].bot), None)

    async def subscribe(self) -> None:
        await self._services.layer.listen(self._group, self._on_message)

    def close(self) -> None:
        self._services.layer.unlisten(self._group, self._on_message)
        self._stop_timer()

    @property
    def in_use(self) -> bool:
        return bool(self._watchers) or self.expected > 0 or self._one_at_a_time.locked()

    def now_ms(self) -> int:
        return self._services.pulse.now_ms()

    def has_socket(self, seat: int) -> bool:
        return self._seated[seat] > 0

    @property
    def survives_restart(self) -> bool:
        return all(each.resumable for each, seat in self._watchers.items() if seat is not None)

    def attach(self, watcher: Watcher, seat: int | None) -> None:
        self._watchers[watcher] = seat
        if seat is not None:
            self._seated[seat] += 1
        self.tend()

    def detach(self, watcher: Watcher) -> None:
        seat = self._watchers.pop(watcher, None)
        if seat is not None:
            self._seated[seat] -= 1
        self.used_at = monotonic()

    def announce(self, onlooker: Onlooker) -> None:
        """Tell everyone, if this is the first of the person's sockets or the last."""
        user_id = onlooker.person.id
        sockets = self._onlookers.pop(user_id, 0) + (1 if onlooker.arrived else -1)
        if sockets:
            self._onlookers[user_id] = sockets
        if sockets == (1 if onlooker.arrived else 0) and not self.record.state.ending:
            message = {"type": "game.onlooker", "onlooker": msgspec.to_builtins(onlooker)}
            self._services.layer.publish(self._group, message)

    # Acting

    async def act(self, action: Action, stored: Callable[[], None] | None = None) -> None:
        """Judge, store and broadcast an action. Raises Refusal, leaving the game as it was.

        `stored` is called once the action is on disk, before anyone else hears of it.
        """
        pulse = self._services.pulse
        received_ms = await pulse.fresh_now_ms()
        async with self._one_at_a_time:
            if self._is_due(received_ms):
                # Only a beat can tell whether the time ran out or the site was down.
                await pulse.beat()
            # Play time goes back if an outage was recorded while this action waited.
            at_ms = min(received_ms, pulse.now_ms())
            if self.missed_outage:
                lost_ms = 0 if self._failed_ms is None else max(0, at_ms - self._failed_ms)
                await self._commit(Resume(pulse.outages, lost_ms), at_ms, None)
                self._failed_ms = None  # also if there was nothing to make up for
            if self._is_due(at_ms):
                await self._commit(Expire(), at_ms, None)
            if not isinstance(action, Expire):
                await self._commit(action, at_ms, stored)

    async def _commit(self, action: Action, at_ms: int, stored: Callable[[], None] | None) -> None:
        while True:
            try:
                step = self.record.decide(action, at_ms)
            except Refusal:
                if await self._read_on():  # we were behind, so judge again
                    continue
                raise
            if step is None or await self._store(step):
                break
            if not await self._read_on() and self.record.seq < step.row.seq:
                raise Unavailable  # neither our row nor a rival's: the game has been deleted
        if stored:
            stored()
        if step:
            self._own_step = step
            self._services.layer.publish(self._group, row_message(step.row))
            self._own_step = None
            if step.record.state.ending:
                self._services.layer.publish(lobby.GROUP, lobby.CHANGED)

    async def _store(self, step: Step) -> bool:
        writer = self._services.writer
        try:
            if step.record.state.ending:
                return await writer.run_first(step.store)
            return await writer.append(step.row)
        except Unavailable:
            # Heartbeats may still be getting through, so that no outage is recorded for this.
            failed_before = self._failed_ms
            self._failed_ms = failed_before or step.row.at_ms
            # The connection may have failed after the commit. Only the log can say.
            if await self._services.read(journal.holds, step.row):
                self._failed_ms = failed_before
                return True
            raise

    # Following

    async def catch_up(self) -> None:
        """Reads without the lock, or a move would wait for every spectator who is arriving."""
        self.expected += 1
        try:
            rows = await self._missed_rows()
        finally:
            self.expected -= 1
        if rows and rows[-1].seq > self.record.seq:
            # One may be our own, whose sender must hear of it first.
            async with self._one_at_a_time:
                for row in rows:
                    self._on_row(row)

    async def _read_on(self) -> bool:
        """The same for whoever holds the lock, who is told whether the game has moved on."""
        seq = self.record.seq
        for row in await self._missed_rows():
            self._on_row(row)
        return self.record.seq > seq

    async def _missed_rows(self) -> list[journal.Row]:
        record = self.record
        if record.state.ending:
            return []
        return await self._services.read(journal.rows_after, record.card.id, record.seq)

    def _on_message(self, message: Message) -> None:
        if message["type"] == "game.row":
            self._on_row(journal.Row._make(message["row"]))
        else:
            onlooker = msgspec.convert(message["onlooker"], Onlooker)
            for watcher in tuple(self._watchers):
                watcher.on_onlooker(onlooker)

    def _on_row(self, row: journal.Row) -> None:
        if row.seq > self.record.seq + 1:
            self._services.tasks.spawn(self.catch_up())
        elif row.seq > self.record.seq:
            step = self._own_step or self.record.follow(row)
            self.record, self._deadline_ms = step.record, row.deadline_ms
            first = step.events[0]
            if self._failed_ms and isinstance(first, Resumed) and not self._own_step:
                # Another worker may have noticed later than we did.
                self._failed_ms += first.lost_ms
            else:
                self._failed_ms = None
            for watcher in tuple(self._watchers):
                watcher.on_step(step)
            if isinstance(first, Away):
                self._recall_players()
            self._set_timer()
            self._prompt_bot()

    # Deadlines and absence

    def tend(self) -> None:
        """Start whatever the game is waiting for from this worker. Safe to call at any time."""
        self._recall_players()
        self._set_timer()
        self._prompt_bot()
        if self.missed_outage:
            self._services.tasks.spawn(self.expire())

    @property
    def missed_outage(self) -> bool:
        missed = self._services.pulse.outages > self.record.outage or self._failed_ms is not None
        return missed and not self.record.state.ending

    def _prompt_bot(self) -> None:
        """The computer plays on its opponent's worker or, while they are away, on any."""
        if self._bot_seat is not None:
            human = other(self._bot_seat)
            if (
                self.has_socket(human)
                or self.record.state.is_away(human)
                or self.record.state.ending
            ):
                self._services.bots.attend(self)

    def _recall_players(self) -> None:
        """Any worker may report a player away. The one that has their socket puts it right."""
        state = self.record.state
        for seat in SEATS:
            if self.has_socket(seat) and state.is_away(seat) and not state.ending:
                self._services.tasks.spawn(self.act(Reconnect(seat)))

    def _is_due(self, at_ms: int) -> bool:
        if self._deadline_ms is None or at_ms < self._deadline_ms:
            return False
        return (due_ms := self._due_ms()) is not None and at_ms >= due_ms

    def _due_ms(self) -> int | None:
        if (deadline := self.record.state.deadline) is None:
            return None
        at_ms, seat = deadline.at_ms, deadline.seat
        none_elsewhere = self.has_socket(seat) or self.record.state.is_away(seat)
        return at_ms if none_elsewhere else at_ms + DEADLINE_SLACK_MS

    def _set_timer(self) -> None:
        # A timer that rings too early just sets the next, so most moves leave it alone.
        if self._timer and self._deadline_ms is not None and self._deadline_ms >= self._timer_ms:
            return
        self._stop_timer()
        if (due_ms := self._due_ms()) is not None:
            delay_s = max(0, due_ms - self._services.pulse.now_ms() + 1) / 1000
            self._timer = asyncio.get_running_loop().call_later(delay_s, self._ring)
            self._timer_ms = due_ms

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _ring(self) -> None:
        self._timer = None
        self._services.tasks.spawn(self.expire())

    async def expire(self) -> None:
        """Do what time asks for: resume after an outage, end the game, or just set the timer."""
        await self.act(Expire())
        self._set_timer()
