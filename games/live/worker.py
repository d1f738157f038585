"""Everything that one server process runs for live play, with its start-up and shutdown."""

from contextlib import suppress
from datetime import datetime
from time import monotonic

from accounts.sign_ins import forget_expired_sessions
from accounts.throttles import forget_full_budgets
from games.live import chores, closing, lobby, moderating, news, presence, seeks
from games.live.arrivals import Arrivals
from games.live.database import Reader, Unavailable, Writer
from games.live.departures import Departures
from games.live.lobby import Lobby
from games.live.permits import Warden
from games.live.pulse import BEAT_INTERVAL_S, Pulse
from games.live.services import Bots, Services
from games.live.tables import SWEEP_INTERVAL_S, Tables
from games.live.tasks import Tasks
from games.rules.catalogue import RULES
from games.sockets.asgi import Message
from games.sockets.gate import Gate
from games.sockets.layer import LocalLayer, site_layer

WORKERS = "workers"  # a group
LEFT_OUT_S = 1.5 * BEAT_INTERVAL_S  # after an outage, one worker may be back a beat before another
NEWS_INTERVAL_S = 1.0
LOSING_INTERVAL_S = 0.25
TIDY_INTERVAL_S = 30.0


class Worker:
    def __init__(self, bots: Bots, layer: LocalLayer | None = None) -> None:
        self.layer = layer or site_layer()
        self.gate = Gate()
        self.tasks = Tasks()
        self.read = Reader()
        self.writer = Writer()
        self.crier = moderating.Crier()
        self.register = presence.Register()
        self.arrivals = Arrivals(self.register, self.writer, self.read, self.gate, self.tasks)
        self.departures = Departures(self.register, self.writer, self.gate, self.tasks)
        self.pulse = Pulse(self.writer, on_beat=self.register.beat)
        self.lobbies = {kind: Lobby(kind, self.layer, self.read) for kind in RULES}
        self.warden = Warden(self.layer, self.read)
        self.tables = Tables(
            Services(self.layer, self.read, self.writer, self.pulse, self.tasks, bots)
        )
        self._bots = bots
        self._left_out_at: float | None = None
        self._polled_at: datetime | None = None

    @property
    def healthy(self) -> bool:
        """Whether it could take a move now."""
        return self.pulse.fresh and not self.gate.shut

    async def start(self, *, alone: bool) -> None:
        """`alone`: no other worker can be running, so until now the site was down."""
        await self.layer.start()
        self.writer.start()
        if alone:
            await self.writer.run(presence.forget_other_workers)
            await self._beat()
        else:
            # One that replaces a dead worker must outlast an outage, as the others do.
            with suppress(Unavailable):
                await self.pulse.listen_for_others()
                await self._beat()
        for each in self.lobbies.values():
            await each.start()
            self.tasks.repeat(each.broadcast_next_change, every_s=0)
        await self.warden.start()
        self.tasks.repeat(self._keep_permits, every_s=0)
        await self.layer.listen(news.group(moderating.EVERYONE), self.crier.hear)
        await self.layer.listen(WORKERS, self._on_beat)
        self.tasks.repeat(self._beat, every_s=BEAT_INTERVAL_S)
        self.tasks.repeat(self.poll_news, every_s=NEWS_INTERVAL_S)
        self.tasks.repeat(self.tables.sweep, every_s=SWEEP_INTERVAL_S)
        self.tasks.repeat(self.tend_invites, every_s=SWEEP_INTERVAL_S)
        self.tasks.repeat(self._stand_in_for_redis, every_s=LOSING_INTERVAL_S)
        self.tasks.repeat(self._tidy, every_s=TIDY_INTERVAL_S)

    async def stop(self) -> None:
        """Close the sockets and end no game: their players log in again and play on."""
        self.gate.close_all()
        await self.gate.wait_closed()
        await self.tasks.cancel_all()
        self.tables.close_all()
        await self._bots.stop()
        for each in self.lobbies.values():
            each.stop()
        self.warden.stop()
        self.layer.unlisten(news.group(moderating.EVERYONE), self.crier.hear)
        self.layer.unlisten(WORKERS, self._on_beat)
        with suppress(Unavailable):
            await self.pulse.beat()
            await self.writer.run(self.register.close)
        await self.writer.stop()
        await self.read.stop()
        await self.layer.stop()

    async def _beat(self) -> None:
        await self.pulse.beat()
        self.layer.site = self.register.site
        self.layer.publish(WORKERS, {"type": "worker.beat"})

    def _on_beat(self, _message: Message) -> None:
        """If others reach the database and we do not, clocks are running: send people to them."""
        if self.pulse.fresh:
            self._left_out_at = None
        elif self._left_out_at is None:
            self._left_out_at = monotonic()
        elif monotonic() - self._left_out_at > LEFT_OUT_S:
            self.gate.turn_away()

    async def poll_news(self) -> None:
        found, self._polled_at = await self.read(news.poll, self._polled_at)
        for user_id, message in found:
            self.layer.deliver(news.group(user_id), message)

    async def _keep_permits(self) -> None:
        await self.warden.wait()
        if await self.warden.renew_permits():
            self.layer.deliver(lobby.GROUP, lobby.CHANGED)

    async def tend_invites(self) -> None:
        if self.pulse.fresh:
            await self.writer.run(seeks.tend, self.pulse.now_ms())
            await self.writer.run(closing.expire, self.pulse.now_ms())

    async def _stand_in_for_redis(self) -> None:
        """Clocks are running, so moves cannot wait for the sweep."""
        if self.layer.losing:
            await self.tables.catch_up()

    async def _tidy(self) -> None:
        self.gate.forget_idle_addresses()
        await self.writer.run(news.forget_old)
        await self.writer.run(closing.forget_old)
        await self.writer.run(moderating.tidy)
        await self.writer.run(forget_full_budgets)
        await self.writer.run(forget_expired_sessions)
        await chores.tidy()
