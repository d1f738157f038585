"""One socket's stay on the site, whichever protocol it speaks: who it is, and in which game."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Concatenate, ParamSpec, TypeVar
from uuid import uuid4

from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.live import chat, news, permits, records
from games.live.admission import Admission, Arrival, Entry, Identify, Recognise, admit_watcher
from games.live.cards import GameCard, Person
from games.live.client import Client
from games.live.database import Unavailable
from games.live.inbox import Inbox
from games.live.listing import Snapshot
from games.live.permits import Facts, Permit
from games.live.records import Step
from games.live.table import Onlooker, Table
from games.live.worker import Worker
from games.models import ChatLine
from games.rules.game import Disconnect, Refusal

ANNOUNCED_SPECTATORS = 20

P = ParamSpec("P")
T = TypeVar("T")


class Visit:
    def __init__(
        self,
        worker: Worker,
        client: Client,
        kind: str,
        *,
        listener: chat.Listener | None = None,
        exclusive: bool = False,
    ) -> None:
        """An `exclusive` visit ends the user's earlier ones of its kind."""
        self.resumable = True  # whether its client can carry on with a game after a restart
        self.person: Person | None = None  # None for a socket that only watches
        self.permit = Permit()
        self.table: Table | None = None  # the live game it plays or watches
        self.seat: int | None = None
        self.last_played: str | None = None  # a game's id
        self._worker = worker
        self._client = client
        self._kind = kind
        self._exclusive = exclusive
        self._id = uuid4()
        self._ear = chat.Ear(worker, listener, self)
        self._inbox = Inbox(worker, client, kind, self)
        self._announced = False
        self._over = False
        # News waits for this, so that a client hears the answer to its own request first.
        self._busy = asyncio.Lock()

    # Coming and going

    async def begin(self, identify: Identify, address: str) -> None:
        """Raises ValidationError or Unavailable, after which the visit must still be ended."""
        arrival = Arrival(identify, self._id, self._kind, address, self._exclusive)
        async with self._busy:
            admission = await self._worker.arrivals.admit(arrival)
            self.person = admission.person
            await self._enter(admission)
            for note in admission.notes:
                self._inbox.show_note(note)

    async def begin_watching(self, recognise: Recognise) -> None:
        """The same, for a socket that is not listed and cannot play or speak."""
        async with self._busy:
            await self._enter(await self._worker.writer.run(admit_watcher, recognise))

    async def _enter(self, entry: Entry) -> None:
        worker = self._worker
        self.permit = entry.permit
        await self._inbox.open(entry)
        lobby = await self.lobby()
        playing = self.person.playing if self.person else None
        table = await self._open(playing) if playing else None
        if table:
            self._join(table)
            self._enter_chat(table, with_history=True)
        self._client.show_welcome(entry if isinstance(entry, Admission) else None, lobby)
        worker.lobbies[self._kind].viewers[self._client] = self
        worker.warden.holders.add(self)
        worker.crier.listeners.add(self._client)

    async def lobby(self, *, polled: bool = False) -> Snapshot:
        lobby = self._worker.lobbies[self._kind]
        return (await (lobby.for_poll() if polled else lobby.for_newcomer())).seen_with(self.permit)

    async def end(self) -> None:
        worker = self._worker
        self._over = True
        worker.lobbies[self._kind].viewers.pop(self._client, None)
        worker.warden.holders.discard(self)
        worker.crier.listeners.discard(self._client)
        self._inbox.close()
        table, seat = self.table, self.seat
        self._part()
        self._ear.leave()
        worker.tasks.spawn(self._let_go())
        was_last = await worker.departures.depart(self._id)
        if was_last and table and seat is not None and not table.has_socket(seat):
            with suppress(Unavailable):
                await table.act(Disconnect(seat))

    async def _let_go(self) -> None:
        """The client leads back here, and a cycle would wait for a full collection."""
        async with self._busy:
            del self._client, self._ear, self._inbox

    @property
    def user_id(self) -> int:
        if self.person is None:
            raise Refusal(_("Log in with a name to do that."))
        return self.person.id

    async def request(
        self, job: Callable[Concatenate[int, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run a job on the writer thread, with the user's id as its first argument."""
        async with self._busy:
            return await self._worker.writer.run(job, self.user_id, *args, **kwargs)

    async def hear_news(self) -> None:
        """Wait for the news of a request, such as a start, since the next packet may need it."""
        async with self._busy:
            pass

    async def in_order(self, work: Callable[[], Awaitable[None]]) -> None:
        """Do something that the client must hear of before any later news or answer."""
        async with self._busy:
            await work()

    # Its permit

    @property
    def watched(self) -> GameCard | None:
        return self.table.record.card if self.table and self.seat is None else None

    def renew(self, facts: Facts) -> None:
        user_id = self.permit.user_id
        self.permit = facts.permit(user_id)
        if self.person and (now := facts.people.get(self.person.id)):
            self.person = self.person.known_as(now)
        if refusal := facts.refusal(user_id, self.watched):
            self._client.eject(news.Kicked(None, refusal))

    # Chat

    async def say(self, text: str, game_id: str | None) -> None:
        user_id, room = self.user_id, self._ear.room
        if room is None or game_id not in (None, room.game_id):
            raise Refusal(_("You are not in that game's chat."))
        await self._worker.writer.run(chat.say, room, user_id, text)

    async def may_speak(self) -> bool:
        try:
            await self._worker.read(chat.speaker, self.user_id)
        except Refusal:
            return False
        return True

    def leave_chat(self) -> None:
        self._ear.leave()

    def _enter_chat(self, table: Table, *, with_history: bool) -> None:
        if not self._over:
            name = (
                ChatLine.Room.SPECTATORS if self._seat_at(table) is None else ChatLine.Room.PLAYERS
            )
            self._ear.enter(chat.Room(table.record.card.id, name), with_history=with_history)

    # Games

    async def seat_in(self, game_id: str | None) -> tuple[Table, int]:
        """The user's place in that game, or else in their live or latest one."""
        if self.table and self.seat is not None and game_id in (None, self.table.record.card.id):
            return self.table, self.seat
        game_id = game_id or self.last_played
        game_id = game_id or await self._worker.read(
            records.latest_game_id, self.user_id, self._kind
        )
        table = await self._open(game_id) if game_id else None
        seat = table.record.card.seat_of(self.user_id) if table else None
        if table is None or seat is None:
            raise Refusal(
                _("You are not playing in that game.") if game_id else _("You are not in a game.")
            )
        return table, seat

    async def look_at(self, game_id: str) -> Table:
        """Follow a game from now on, as a spectator unless it is the user's own or is over."""
        async with self._busy:
            permit = self.permit
            seen = await self._worker.read(permits.sees_game, permit, game_id)
            table = await self._open(game_id) if seen else None
            if table is None:
                raise Refusal(_("There is no such game."))
            if table is not self.table and not table.record.state.ending:
                await self._follow(table)
                # The rules may have changed since, and a renewal under way knows of no such game.
                edition = permit.edition if self.permit is permit else None
                self.permit = replace(self.permit, edition=edition)
            elif table is not self.table and self.table and self.seat is None:
                self._part()
                await self._register_watching(None)
            if self.table in (table, None):
                self._enter_chat(table, with_history=True)
            return table

    async def _follow(self, table: Table) -> None:
        if self._seat_at(table) is not None:
            self._join(table)
        elif self.seat is not None:
            raise Refusal(_("You cannot watch a game while you are playing one."))
        elif not table.record.card.spectating:
            raise Refusal(_("That game is not open to spectators."))
        else:
            await self._start_watching(table)

    async def _start_watching(self, table: Table) -> None:
        table.expected += 1
        try:
            crowd = await self._register_watching(table.record.card.id)
        finally:
            table.expected -= 1
        self._join(table)
        if self.table is None:  # it ended meanwhile
            await self._register_watching(None)
        elif self.person and crowd <= ANNOUNCED_SPECTATORS:
            self._announced = True
            table.announce(Onlooker(self.person, arrived=True))

    async def stop_watching(self, farewell: str | None) -> None:
        async with self._busy:
            if self.seat is None:
                self._part(farewell)
                await self._register_watching(None)

    async def _register_watching(self, game_id: str | None) -> int:
        if self.person is None or self._over:
            return 0
        return await self._worker.writer.run(self._worker.register.watch, self._id, game_id)

    async def _open(self, game_id: str) -> Table | None:
        table = await self._worker.tables.open(game_id)
        return table if table and table.record.card.kind == self._kind else None

    def _seat_at(self, table: Table) -> int | None:
        return table.record.card.seat_of(self.person.id if self.person else None)

    def _join(self, table: Table) -> None:
        self._part()
        if table.record.state.ending or self._over:
            return
        self.table, self.seat = table, self._seat_at(table)
        table.attach(self, self.seat)
        game_id = table.record.card.id
        if self.person and self.seat is None:
            self.person = replace(self.person, watching=game_id)
        elif self.person:
            self.person = replace(self.person, playing=game_id)
            self.last_played = game_id

    def _part(self, farewell: str | None = None) -> None:
        table, self.table, self.seat = self.table, None, None
        if table is None:
            return
        table.detach(self)
        if self.person:
            self.person = replace(self.person, online=not self._over, playing=None, watching=None)
            if self._announced and not self._worker.gate.shut:
                table.announce(Onlooker(self.person, arrived=False, farewell=farewell))
        self._announced = False

    # What the table and the inbox report

    def on_step(self, step: Step) -> None:
        self._client.show_step(step)
        if step.record.state.ending:
            if self.person and self.seat is not None:
                self.person = step.record.card.players[self.seat].known_as(self.person)
            self._part()

    def on_onlooker(self, onlooker: Onlooker) -> None:
        who, permit = onlooker.person, self.permit
        if who.id != permit.user_id and permit.meets(who.id, who.role):
            self._client.show_onlooker(
                onlooker if permit.chats else replace(onlooker, farewell=None)
            )

    async def sit_down(self, started: news.Started) -> None:
        while not self._over:
            try:
                if self.table and self.seat is not None:
                    await self.table.catch_up()  # it has ended, and the client must hear so first
                elif self.table:
                    await self._register_watching(None)
                if table := await self._open(started.game_id):
                    self._join(table)
                    self._enter_chat(table, with_history=False)
                    self._client.show_start(table.record, started.inviter_id)
                return
            except Unavailable:
                await asyncio.sleep(1)
