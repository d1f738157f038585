"""Every request but a chess move, on both sockets' consumers, and an idle worker's periodic jobs.

The clients are in this process, so a figure includes reading the replies and, for backgammon,
checking their hashes. There is no WebSocket framing.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from functools import partial
from typing import Any

from accounts.models import Token, User
from benchmarks.features import files
from benchmarks.features.history import MEMBER, PUPIL
from benchmarks.features.meter import Meter
from chesssite.monitoring import metrics
from games.live import chores, listing
from games.tournaments.director import Director
from tests.support.client import PASSWORD, Client, play
from tests.support.gammon_client import GammonClient, mover_first
from tests.support.site import Site

RUNS = 3
CROWD = 500
IDLE_S = 3
LOGINS, REQUESTS, STARTS = "Logging in to a socket", "Sockets' requests", "Starting a game or match"
ENDS, JOBS = "Ending a game or match", "A worker's periodic jobs"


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
        }
        for name, credentials in ways.items():
            async with self.timing(f"{LOGINS}: chess, {name}"):
                client = await self.site.connect().login(**credentials)
            await client.close()
        async with self.timing("Forms that hash a password: a socket's login"):
            client = await self.site.connect().login(username=MEMBER, password=PASSWORD)
        async with self.timing(f"{REQUESTS}: chess, log out"):
            await client.close()

    async def chess(self, tokens: dict[str, str], other: str, *, extended: bool) -> None:
        def timing(name: str, group: str = REQUESTS) -> AbstractAsyncContextManager[None]:
            return self.timing(f"{group}: {'extended' if extended else 'classic'} chess, {name}")

        async def ask(asker: Client, packet: str, hearer: Client, answer: str, **data: Any) -> Any:
            async with timing(f"{packet}C2S"):
                await asker.send(f"{packet}C2S", **data)
                return await hearer.until(f"{answer}S2C")

        async def start(name: str, packet: str, **data: Any) -> None:
            async with timing(name, STARTS):
                await black.send(packet, **data)
                for player in (white, black):
                    await player.until("GameS2C")

        async def end(name: str, player: Client, packet: str) -> None:
            async with timing(name, ENDS):
                await player.send(packet)
                for each in (white, black):
                    await each.until("GameEndedS2C")

        white, black, watcher = clients = [
            await self.site.connect().login(extended=extended, **credentials)
            for credentials in ({"token": tokens[MEMBER]}, {"token": other}, {})
        ]
        async with timing("invite"):
            game_id = await white.invite(black, ownColor="WHITE", rated=True)
        await start("by invite", "InviteResponseC2S", gameId=game_id, accept=True)
        await play(white, black, "e2e4", "e7e5")
        await ask(watcher, "SpectateGame", watcher, "Game", gameId=game_id)
        await ask(watcher, "LeaveGame", white, "UserLeft")
        await ask(white, "RequestMoves", white, "Moves", x=6, y=0)
        await ask(white, "Move", black, "Move", committedMoveIndex=0)
        await end("rated, by resigning", white, "ResignC2S")
        if extended:
            await ask(white, "Rematch", black, "Invite", gameId=game_id)
            await start("a rematch", "RematchC2S", gameId=game_id)
            await end("by aborting", black, "AbortC2S")
            await ask(white, "Ping", white, "Pong")
            game_id = await white.invite(black)
            await ask(white, "WithdrawInvite", black, "InviteClosed", gameId=game_id)
            seek = await ask(white, "Seek", white, "SeekResult")
            await ask(white, "CancelSeek", white, "SeekClosed", seekId=seek["seekId"])
            seek = await ask(white, "Seek", white, "SeekResult", ownColor="WHITE")
            await start("by seek", "AcceptSeekC2S", seekId=seek["seekId"])
            await play(white, black, "e2e4", "e7e5")
            await ask(white, "Chat", black, "Chat", text="Good luck")
            await ask(black, "OfferTakeback", white, "TakebackOffer")
            await ask(black, "WithdrawTakeback", white, "TakebackOffer")
            await ask(black, "OfferTakeback", white, "TakebackOffer")
            await ask(white, "AnswerTakeback", black, "Game", accept=True)
            await play(black, white, "c7c5")
            await ask(white, "OfferDraw", black, "DrawOffer")
            await ask(black, "DeclineDraw", white, "DrawOffer")
            await ask(black, "OfferDraw", white, "DrawOffer")
            await end("by agreement", white, "OfferDrawC2S")
            fen = (await ask(white, "Puzzle", white, "Puzzle"))["puzzle"]["fen"]
            async with timing("PuzzleAttemptC2S"):
                await white.send("PuzzleAttemptC2S", moves=files.any_move(fen))
                while (await white.receive())[0] not in ("PuzzleResultS2C", "PuzzleReplyS2C"):
                    pass
        for client in clients:
            await client.close()

    async def ask_gammon(self, asker: GammonClient, t: str, answer: str, **fields: Any) -> Any:
        async with self.timing(f"{REQUESTS}: backgammon, {t}"):
            await asker.send(t, **fields)
            return await asker.until(answer)

    async def backgammon(self) -> None:
        ask = self.ask_gammon
        first, second = await self.site.gammon(), await self.site.gammon_player()
        for name in ("hello, a new key", "hello again"):
            greeting = first.greeting()
            async with self.timing(f"{LOGINS}: backgammon, {name}"):
                await first.send("hello", **greeting)
                await first.until("identity")
                await first.until("lobby")

        async def start(name: str, t: str, **fields: Any) -> None:
            async with self.timing(f"{STARTS}: backgammon, {name}"):
                await second.send(t, **fields)
                for player in (first, second):
                    await player.until("handshake")
            async with self.timing(f"{STARTS}: backgammon, both acks and both entropies"):
                for player in (first, second):
                    await player.ack()
                await asyncio.gather(*(each.play_on(stop=_has_opened) for each in (first, second)))

        async def act(actor: GammonClient, kind: str, **fields: Any) -> None:
            async with self.timing(f"{REQUESTS}: backgammon, {kind}"):
                await actor.act(kind, **fields)
                await asyncio.gather(*(each.until("event") for each in (first, second)))

        await ask(first, "lobby", "lobby")
        await ask(first, "account", "account")
        puzzle = (await ask(first, "puzzle", "puzzle"))["puzzle"]
        await ask(first, "puzzle-attempt", "puzzle-result", hops=puzzle["legal"][0])
        await ask(first, "seek", "seeking")
        await ask(first, "cancel", "cancelled")
        seek = await ask(first, "seek", "seeking", matchLength=7, beavers=True)
        await start("by seek", "join", id=seek["id"])
        mover, waiter = mover_first(first, second)
        await act(mover, "resign", level=1)
        await act(waiter, "resign-decline")
        await act(mover, "play", hops=mover.game["legal"][0])
        await act(waiter, "double")
        await act(mover, "take")
        await act(waiter, "roll", x=waiter.next_link)
        await act(waiter, "resign", level=1)
        await act(mover, "resign-accept")
        for rematch in (True, False):
            async with self.timing(f"{ENDS}: backgammon, abandoned"):
                await first.send("abandon")
                await asyncio.gather(*(each.until("record") for each in (first, second)))
            if rematch:
                for player in (first, second):
                    await player.send("hello", **player.greeting())  # for a new chain
                    await player.until("identity")
                await ask(first, "rematch", "rematch-sent")
                await start("a rematch", "rematch")
                mover, waiter = mover_first(first, second)
                await act(mover, "play", hops=mover.game["legal"][0])
                await act(waiter, "double")
                await act(mover, "beaver")
                await act(waiter, "pass")
        async with self.timing("Erasing: by the backgammon socket"):
            await first.send("delete-account", confirm="delete my account")
            await first.until("account-deleted")
        for player in (first, second):
            await player.close()

    async def computer(self) -> None:
        """Its engines are other processes, which the figures leave out."""
        client = await self.site.extended()
        async with self.timing(f"{STARTS}: chess, against the computer"):
            await client.send("CreateGameC2S", cpuOpponent=True, ownColor="WHITE")
            await client.until("GameS2C")
        await client.send("AbortC2S")
        await client.until("GameEndedS2C")
        await client.close()
        client = await self.site.gammon_player()
        async with self.timing(f"{STARTS}: backgammon, against the computer"):
            await client.send("seek", vsBot=True)
            await client.until("handshake")
        await client.send("abandon")
        await client.play_on()
        await client.close()

    async def claim(self) -> None:
        white, black = await self.site.game()
        await play(white, black, "e2e4", "e7e5")
        await black.close()
        await self.site.pass_time(120)
        async with self.timing(f"{ENDS}: extended chess, by a claim"):
            await white.send("ClaimC2S")
            await white.until("GameEndedS2C")
        await white.close()

    async def crowd(self, tokens: list[str]) -> None:
        clients = [self.site.connect() for _token in tokens]
        async with self.timing(f"{LOGINS}: chess, each of {CROWD} at once", CROWD):
            logins = zip(clients, tokens, strict=True)
            await asyncio.gather(*(each.login(extended=True, token=t) for each, t in logins))
        for _run in range(RUNS):
            async with self.timing(f"{JOBS}: reading the lobby with {CROWD} online"):
                await self.site.worker.read(listing.read, "chess")
        async with self.timing(f"{REQUESTS}: chess, log out, each of {CROWD} at once", CROWD):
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
            "a scrape of /metrics": partial(metrics.scrape, worker),
        }.items():
            async with self.timing(f"{JOBS}: {name}"):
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
            await requests.computer()
            await requests.claim()
        await requests.idle()
        await requests.crowd(crowd)


def _has_opened(client: GammonClient) -> bool:
    return bool(client.state) and client.state["eventCount"] == 2
