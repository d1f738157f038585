"""Takes players' signatures, and stores them in batches so that no move waits for one."""

import asyncio

from django.db import transaction

from games.live.database import Unavailable
from games.live.matches.dealer import state_of
from games.live.table import Table
from games.live.worker import Worker
from games.models import Game, Signature
from games.rules.backgammon import signing
from games.rules.backgammon.actions import Seal
from games.rules.backgammon.state import GRACE_MS
from games.rules.game import Refusal

# A crash loses this long's signatures. The next one that a player makes covers their events too.
BATCH_S = 0.5
FULL_BATCH = 500

Place = tuple[str, int, int]  # a match's id, a seat, and an event's number


class Notary:
    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._waiting: dict[Place, str] = {}
        self._scheduled = False
        self._storing = asyncio.Lock()
        self._delivered: set[tuple[str, int]] = set()

    async def take(self, table: Table, seat: int, n: int, sig: str) -> None:
        """Raises Refusal."""
        state = state_of(table.record)
        if state.ending:
            return
        if not 1 <= n <= state.match.count:
            raise Refusal("there is no such event")
        pub, message = state.match.header.players[seat].pub, state.hashes[n - 1]
        if pub is None:
            return  # nothing could check it
        if not signing.verifies(pub, signing.event_message(message), sig):
            raise Refusal("bad signature")
        self._waiting[table.record.card.id, seat, n] = sig
        if state.over:
            await self.seal_if_signed(table)
        elif len(self._waiting) == FULL_BATCH:
            self._worker.tasks.spawn(self.flush())
        elif not self._scheduled:
            self._scheduled = True
            self._worker.tasks.spawn(self._flush_soon())

    async def seal_if_signed(self, table: Table) -> None:
        """End a match that is over, unless someone who could still sign its last event has not.

        Each worker stores its own signatures before it looks, so one of them sees them all.
        """
        await self.flush()
        state = state_of(table.record)
        awaited = {
            seat
            for seat, player in enumerate(state.match.header.players)
            if player.pub and not player.bot and not state.is_away(seat)
        }
        signers = self._worker.writer.run_first(_signers, table.record.card.id, state.match.count)
        if awaited <= await signers:
            await table.act(Seal())

    def note_delivery(self, game_id: str, seat: int) -> None:
        """Of the record. Another worker will not know, which costs only a second copy."""
        self._delivered.add((game_id, seat))
        loop = asyncio.get_running_loop()
        loop.call_later(GRACE_MS / 1000, self._delivered.discard, (game_id, seat))

    def has_delivered(self, game_id: str, seat: int) -> bool:
        return (game_id, seat) in self._delivered

    async def flush(self) -> None:
        """Returns once all that were taken are stored. Raises Unavailable, and keeps them."""
        async with self._storing:
            batch, self._waiting = self._waiting, {}
            try:
                if batch:
                    await self._worker.writer.run_first(_store, batch)
            except Unavailable:
                self._waiting |= batch
                raise

    async def _flush_soon(self) -> None:
        await asyncio.sleep(BATCH_S)
        self._scheduled = False
        await self.flush()


@transaction.atomic
def _store(batch: dict[Place, str]) -> None:
    games = Game.objects.filter(pk__in={game_id for game_id, _seat, _n in batch}, ended_at=None)
    live = set(games.values_list("pk", flat=True))
    signatures = (
        Signature(game_id=game_id, seat=seat, n=n, sig=sig)
        for (game_id, seat, n), sig in sorted(batch.items())
        if game_id in live
    )
    Signature.objects.bulk_create(signatures, ignore_conflicts=True)


def _signers(game_id: str, n: int) -> set[int]:
    return set(Signature.objects.filter(game=game_id, n=n).values_list("seat", flat=True))
