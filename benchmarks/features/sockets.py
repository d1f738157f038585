"""Every request but a move, on both sockets' consumers, and an idle worker's periodic jobs.

The clients are in this process, so a figure includes reading the replies and, for backgammon,
checking their hashes. There is no WebSocket framing.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager

import chess

from accounts.models import Token, User
from benchmarks.features.history import MEMBER, PUPIL
from benchmarks.features.meter import Meter
from games.live import chores, listing
from games.tournaments.director import Director
from tests.support.client import PASSWORD, play
from tests.support.gammon_client import GammonClient
from tests.support.site import Site

RUNS = 3
CROWD = 500
IDLE_S = 3


class Requests:
    def __init__(self, site: Site, meter: Meter) -> None:
        self.site, self.meter = site, meter

    @asynccontextmanager
    async def timing(self, feature: str, times: int = 1) -> AsyncIterator[None]:
        """Includes what a request leaves queued for the writer."""
        await self.site.database(int)
        with self.meter(feature, times=times):
            yield
            await self.site.database(int)

    async def logins(self, tokens: dict[str, str]) -> None:
        ways: dict[str, dict[str, object]] = {
            "classic, by token": {"token": tokens[MEMBER]},
            "extended, by token": {"token": tokens[MEMBER], "extended": True},
            "extended, a pupil": {"token": tokens[PUPIL], "extended": True},
            "extended, a new guest": {"extended": True},
            "extended, only watching": {"extended": True, "watchOnly": True},
            "by password": {"username": MEMBER, "password": PASSWORD},
        }
        for name, credentials in ways.items():
            async with self.timing(f"Chess login, {name}"):
                client = await self.site.connect().login(**credentials)
            async with self.timing("Chess logout"):
                await client.close()

    async def chess(self, tokens: dict[str, str], other: str, *, extended: bool) -> None:
        def timing(name: str) -> AbstractAsyncContextManager[None]:
            return self.timing(f"Chess {name}, {'extended' if extended else 'classic'}")

        white, black, watcher = clients = [
            await self.site.connect().login(extended=extended, **credentials)
            for credentials in ({"token": tokens[MEMBER]}, {"token": other}, {})
        ]
        async with timing("invite"):
            game_id = await white.invite(black, ownColor="WHITE", rated=True)
        async with timing("start"):
            await black.send("InviteResponseC2S", gameId=game_id, accept=True)
            for player in (white, black):
                await player.until("GameS2C")
        await play(white, black, "e2e4", "e7e5")
        async with timing("spectate"):
            await watcher.send("SpectateGameC2S", gameId=game_id)
            await watcher.until("GameS2C")
        if extended:
            async with timing("chat"):
                await white.send("ChatC2S", text="Good luck")
                await black.until("ChatS2C")
        async with timing("end"):
            await white.send("ResignC2S")
            for client in clients:
                await client.until("GameEndedS2C")
        if extended:
            async with timing("seek"):
                await white.send("SeekC2S")
                seek = await white.until("SeekResultS2C")
            async with timing("cancel a seek"):
                await white.send("CancelSeekC2S", seekId=seek["seekId"])
                await white.until("SeekClosedS2C")
            async with timing("puzzle"):
                await white.send("PuzzleC2S")
                puzzle = (await white.until("PuzzleS2C"))["puzzle"]
            move = next(iter(chess.Board(puzzle["fen"]).legal_moves))
            async with timing("puzzle answer"):
                await white.send("PuzzleAttemptC2S", moves=[move.uci()])
                while (await white.receive())[0] not in ("PuzzleResultS2C", "PuzzleReplyS2C"):
                    pass
        for client in clients:
            await client.close()

    async def backgammon(self) -> None:
        first, second = await self.site.gammon(), await self.site.gammon_player()
        for name in ("hello, a new key", "hello again"):
            greeting = first.greeting()
            async with self.timing(f"Backgammon {name}"):
                await first.send("hello", **greeting)
                await first.until("identity")
                await first.until("lobby")
        for name in ("lobby", "puzzle"):
            async with self.timing(f"Backgammon {name}"):
                await first.send(name)
                answer = await first.until(name)
        async with self.timing("Backgammon puzzle answer"):
            await first.send("puzzle-attempt", hops=answer["puzzle"]["legal"][0])
            await first.until("puzzle-result")
        async with self.timing("Backgammon seek"):
            await first.send("seek")
            seek = await first.until("seeking")
        async with self.timing("Backgammon start"):
            await second.send("join", id=seek["id"])
            for player in (first, second):
                await player.until("handshake")
        for player in (first, second):
            await player.ack()
        await asyncio.gather(*(each.play_on(stop=_has_opened) for each in (first, second)))
        async with self.timing("Backgammon end"):
            await first.send("abandon")
            await asyncio.gather(*(each.until("record") for each in (first, second)))
        for player in (first, second):
            await player.close()

    async def crowd(self, tokens: list[str]) -> None:
        clients = [self.site.connect() for _token in tokens]
        async with self.timing(f"Chess login, each of {CROWD} at once", CROWD):
            logins = zip(clients, tokens, strict=True)
            await asyncio.gather(*(each.login(extended=True, token=t) for each, t in logins))
        for _run in range(RUNS):
            async with self.timing(f"Chess lobby, read with {CROWD} online"):
                await self.site.worker.read(listing.read, "chess")
        async with self.timing(f"Chess logout, each of {CROWD} at once", CROWD):
            await asyncio.gather(*(client.close() for client in clients))

    async def periodic_jobs(self) -> None:
        worker = self.site.worker
        for name, job in {
            "heartbeat, on the writer": worker.pulse.beat,
            "invites, on the writer": worker.tend_invites,
            "news": worker.poll_news,
            "deadlines": worker.tables.sweep,
            "tidying, in all": worker._tidy,
            "tidying, the part off the writer": chores.tidy,
        }.items():
            async with self.timing(f"Periodic job: {name}"):
                await job()

    async def idle(self) -> None:
        director = Director(self.site.worker)
        await director.start()
        async with self.timing("An idle worker, each second", IDLE_S):
            await asyncio.sleep(IDLE_S)
        director.stop()


def measure(meter: Meter) -> None:
    def token(user: User) -> str:
        return Token.issue(user, "benchmark")[1]

    named = {name: token(User.objects.get(name_key=name)) for name in (MEMBER, PUPIL)}
    accounts = User.objects.filter(is_guest=False, name__startswith="user").order_by("-pk")
    asyncio.run(_measure(meter, named, [token(user) for user in accounts[:CROWD]]))


async def _measure(meter: Meter, named: dict[str, str], crowd: list[str]) -> None:
    async with Site() as site:
        requests = Requests(site, meter)
        for run in range(RUNS):
            await requests.periodic_jobs()
            await requests.logins(named)
            for extended in (False, True):
                await requests.chess(named, crowd[run], extended=extended)
            await requests.backgammon()
        await requests.idle()
        await requests.crowd(crowd)


def _has_opened(client: GammonClient) -> bool:
    return bool(client.state) and client.state["eventCount"] == 2
