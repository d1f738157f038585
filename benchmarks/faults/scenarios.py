"""Each does one fault to a site in play, and raises AssertionError if the site fails it."""

import asyncio
import json
from asyncio import sleep, to_thread
from collections.abc import AsyncIterator, Iterator
from contextlib import AbstractContextManager, asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass
from socket import IPPROTO_TCP, SO_RCVBUF, SOL_SOCKET, TCP_MAXSEG, SocketType
from socket import socket as new_socket
from time import monotonic
from urllib.parse import urlsplit

import httpx
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

from benchmarks.faults.cluster import Cluster
from benchmarks.faults.crowd import HURRIED_S, Crowd
from tests.support.waiting import eventually

HURRIED_GAMES = 4
STALL_PATIENCE_S = 120  # filling the outbox takes about 20 s
TABS = 5  # a person, in a mass reconnection: starting the games takes longer than the fault
BAN = (
    "from accounts import models, moderation; moderation.ban(models.User.objects.named({!r}).get())"
)


@dataclass(frozen=True)
class Size:
    games: int = 20
    outage_s: float = HURRIED_S + 2
    sockets: int = 200


def gather(cluster: Cluster, games: int, *, hurried: int = 0, pace_s: float = 0.5) -> Crowd:
    urls = [server.socket_url for server in cluster.servers]
    return Crowd(urls, cluster.database.sql, games, hurried=hurried, pace_s=pace_s)


# Workers


async def one_server_killed(cluster: Cluster, size: Size) -> Crowd:
    async with gather(cluster, size.games) as crowd:
        cluster.servers[0].kill()
        await crowd.play_on()
    await to_thread(cluster.servers[0].start)
    assert not crowd.refusals
    return crowd


async def all_servers_killed(cluster: Cluster, size: Size) -> Crowd:
    async with gather(cluster, size.games, hurried=HURRIED_GAMES) as crowd:
        before_s = cluster.outage_s()
        for server in cluster.servers:
            server.kill()
        await sleep(size.outage_s)
        await to_thread(cluster.start_servers)
        assert cluster.outage_s() - before_s >= size.outage_s
    return crowd


async def rolling_restart(cluster: Cluster, size: Size) -> Crowd:
    async with gather(cluster, size.games) as crowd:
        for server in cluster.servers:
            assert await to_thread(server.stop) == 0
            await asyncio.gather(crowd.play_on(), to_thread(server.start))
    assert not crowd.refusals
    return crowd


# Redis


async def redis_restarted(cluster: Cluster, size: Size) -> Crowd:
    async with gather(cluster, size.games) as crowd:
        cluster.redis.stop()
        await to_thread(cluster.redis.start)
    _assert_undisturbed(crowd)
    return crowd


async def redis_away(cluster: Cluster, size: Size) -> Crowd:
    """With a game start and a ban in the gap."""
    first, second = cluster.servers[:2]
    async with (
        gather(cluster, size.games) as crowd,
        _visitor(second.socket_url, username="outlaw") as outlaw,
    ):
        cluster.redis.stop()
        gap = asyncio.create_task(sleep(size.outage_s))
        ban = asyncio.create_task(to_thread(first.manage, "shell", "-c", BAN.format("outlaw")))
        async with gather(cluster, 2):
            await crowd.play_on()
        assert (await ban).returncode == 0
        assert await _close_code(outlaw) == 4001
        await gap
        await to_thread(cluster.redis.start)
    _assert_undisturbed(crowd)
    return crowd


# The database


async def database_restarted(cluster: Cluster, size: Size) -> Crowd:
    async with gather(cluster, size.games) as crowd:
        await to_thread(cluster.database.stop)
        await to_thread(cluster.database.start)
    return crowd


async def database_away(cluster: Cluster, size: Size) -> Crowd:
    @contextmanager
    def stopped() -> Iterator[None]:
        cluster.database.stop()
        try:
            yield
        finally:
            cluster.database.start()

    return await _database_fault(cluster, size, stopped(), page_status=503)


async def database_hangs(cluster: Cluster, size: Size) -> Crowd:
    return await _database_fault(cluster, size, cluster.database.frozen(), page_status=503)


async def database_read_only(cluster: Cluster, size: Size) -> Crowd:
    @contextmanager
    def read_only() -> Iterator[None]:
        cluster.database.sql("ALTER SYSTEM SET default_transaction_read_only = on")
        cluster.database.sql("SELECT pg_reload_conf()")
        try:
            yield
        finally:
            cluster.database.sql("ALTER SYSTEM RESET default_transaction_read_only")
            cluster.database.sql("SELECT pg_reload_conf()")

    return await _database_fault(cluster, size, read_only(), page_status=200)


async def journal_full(cluster: Cluster, size: Size) -> Crowd:
    """Only the games' histories cannot grow."""
    return await _database_fault(cluster, size, _full(cluster, "true"), page_status=200)


async def only_moves_refused(cluster: Cluster, size: Size) -> Crowd:
    """The row that a heartbeat tries, which has no events, is let through: no outage is seen."""
    fault = _full(cluster, "NEW.events <> ''")
    return await _database_fault(cluster, size, fault, page_status=200, health_status=200)


@contextmanager
def _full(cluster: Cluster, condition: str) -> Iterator[None]:
    cluster.database.sql(
        "CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql"
        " AS 'BEGIN RAISE disk_full; END';"
        "CREATE TRIGGER refuse BEFORE INSERT ON games_entry"
        f" FOR EACH ROW WHEN ({condition}) EXECUTE FUNCTION refuse()"
    )
    try:
        yield
    finally:
        cluster.database.sql("DROP FUNCTION refuse CASCADE")


async def _database_fault(
    cluster: Cluster,
    size: Size,
    fault: AbstractContextManager[None],
    *,
    page_status: int,
    health_status: int = 503,
) -> Crowd:
    async with gather(cluster, size.games, hurried=HURRIED_GAMES) as crowd:
        assert await _statuses(cluster, "/games/") == {200}
        with fault:
            gap = asyncio.create_task(sleep(size.outage_s))
            await crowd.until(lambda player: player.match.refusals, "moves are refused")
            acknowledged = crowd.acknowledged
            assert await _statuses(cluster, "/games/") == {page_status}
            await gap
            assert await _statuses(cluster, "/healthz") == {health_status}
            assert crowd.acknowledged == acknowledged
        await crowd.play_on()
        assert await _statuses(cluster, "/games/") == {200}
    assert {player.logins for player in crowd.players} == {1}
    return crowd


async def _statuses(cluster: Cluster, path: str) -> set[int]:
    async with httpx.AsyncClient(trust_env=False, verify=False, timeout=30) as http:
        pages = [http.get(server.url + path) for server in cluster.servers for _n in range(4)]
        return {page.status_code for page in await asyncio.gather(*pages)}


# Clients


async def stall_and_flood(cluster: Cluster, size: Size) -> Crowd:
    async def flood(url: str, game_id: str) -> int | None:
        async with _visitor(url, watchOnly=True) as socket:
            with suppress(ConnectionClosed):
                for _n in range(2000):
                    await _send(socket, "SpectateGameC2S", gameId=game_id)  # each reads the log
            return await _close_code(socket)

    async def stall(url: str, game_id: str) -> None:
        """Asks for boards within the limit on messages, and reads none, until it is dropped."""
        narrow = new_socket()
        # Or the kernel would hold megabytes at each end. It sizes the sender's buffer in segments.
        narrow.setsockopt(SOL_SOCKET, SO_RCVBUF, 4096)
        narrow.setsockopt(IPPROTO_TCP, TCP_MAXSEG, 1400)
        narrow.connect(("127.0.0.1", urlsplit(url).port))
        async with (
            _visitor(url, narrow, watchOnly=True) as socket,
            asyncio.timeout(STALL_PATIENCE_S),
        ):
            socket.transport.pause_reading()
            with suppress(ConnectionClosed):
                while True:
                    await _send(socket, "SpectateGameC2S", gameId=game_id)
                    await sleep(1 / 35)

    async with gather(cluster, size.games, pace_s=2) as crowd:
        game_id = crowd.matches[0].id
        floods = [flood(server.socket_url, game_id) for server in cluster.servers * 3]
        stalls = asyncio.gather(*(stall(server.socket_url, game_id) for server in cluster.servers))
        *codes, _stalls, _played = await asyncio.gather(*floods, stalls, crowd.play_on())
        assert set(codes) == {1008}, codes
        await crowd.play_on()
    _assert_undisturbed(crowd)
    return crowd


async def mass_reconnection(cluster: Cluster, size: Size) -> Crowd:
    """Returns the other games, which play on meanwhile."""
    herd = gather(cluster, max(1, size.sockets // (2 * TABS)))
    herd.stop_after(2)
    async with herd:
        await herd.open_tabs(TABS - 1)
        async with gather(cluster, size.games, pace_s=1) as crowd:
            dropped_at = monotonic()
            for player in herd.players:
                player.drop()
            await herd.until(lambda player: player.seated, "everyone is back")
            print(f"{len(herd.players)} sockets were back in {monotonic() - dropped_at:.1f} s")
    _assert_undisturbed(crowd)
    return crowd


def _assert_undisturbed(crowd: Crowd) -> None:
    assert not crowd.refusals, crowd.refusals
    assert {player.logins for player in crowd.players} == {1}


@asynccontextmanager
async def _visitor(
    url: str, sock: SocketType | None = None, **login: object
) -> AsyncIterator[ClientConnection]:
    socket = await connect(url, sock=sock, proxy=None, ping_interval=None, max_queue=None)
    try:
        await _send(socket, "LoginC2S", **login)
        assert json.loads(await socket.recv())["data"]["error"] is None
        yield socket
    finally:
        socket.transport.abort()


async def _send(socket: ClientConnection, packet_type: str, **data: object) -> None:
    await socket.send(json.dumps({"type": packet_type, "data": data}))


async def _close_code(socket: ClientConnection) -> int | None:
    await eventually(lambda: socket.close_code, "the socket is closed")
    return socket.close_code


ALL = [
    one_server_killed,
    all_servers_killed,
    rolling_restart,
    redis_restarted,
    redis_away,
    database_restarted,
    database_away,
    database_hangs,
    database_read_only,
    journal_full,
    only_moves_refused,
    stall_and_flood,
    mass_reconnection,
]
