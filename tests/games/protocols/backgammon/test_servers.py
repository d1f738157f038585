"""Matches on the real commands, through restarts, crashes and a restore."""

import asyncio

import pytest

from benchmarks.faults.cluster import running
from tests.support.gammon_client import GammonClient, start_match
from tests.support.server import COMMANDS, Server


async def hello(server, earlier=None, **fields):
    client = await GammonClient.connect(server.gammon_url, earlier and earlier.key)
    return await (client.take_over(earlier) if earlier else client).hello(**fields)


async def play_to(players, count):
    def reached(client):
        return client.state["eventCount"] >= count

    await asyncio.gather(*(player.play_on(stop=reached) for player in players))


async def resumed(servers, players):
    back = [await hello(*each) for each in zip(servers, players, strict=True)]
    for client, earlier in zip(back, players, strict=True):
        assert (await client.expect("resume"))["hash"] == earlier.head.hex()
    return back


async def finish(players):
    await players[0].send("abandon")
    first, second = await asyncio.gather(*(player.until("record") for player in players))
    assert first["record"] == second["record"]
    return first["record"]


@pytest.mark.parametrize("command", COMMANDS)
async def test_a_restart_ends_a_match_unless_both_seats_can_resume(tmp_path, command):
    with Server(tmp_path, command) as server:
        lasting = [await hello(server, resumable=True) for _seat in range(2)]
        brief = [await hello(server, resumable=True), await hello(server)]
        for players in (lasting, brief):
            await start_match(*players, matchLength=11)
            await play_to(players, 12)
            for player in players:
                await player.drain()

        await asyncio.to_thread(server.restart)
        for player in lasting + brief:
            extra = {"resumable": True} if player in lasting else {}
            aborted = {"t": "aborted", "reason": "server restart"} | extra
            assert await player.expect("aborted") == aborted
            assert await player.closed() == (1001, "server restarting")

        assert await (await hello(server, brief[0])).drain() == []
        lasting = await resumed([server] * 2, lasting)
        await play_to(lasting, 20)
        record = await finish(lasting)
        assert all(record["sigs"][0] + record["sigs"][1])


async def test_restoring_a_backup_aborts_live_matches(tmp_path):
    with Server(tmp_path / "first") as server:
        players = [await hello(server, resumable=True) for _seat in range(2)]
        await start_match(*players)
        assert server.manage("backup", str(tmp_path / "backup")).returncode == 0
    copy = Server(tmp_path / "second")
    assert copy.manage("restore", str(tmp_path / "backup")).returncode == 0
    assert copy.sql("SELECT reason FROM games_game") == [("server_restart",)]


async def test_a_match_across_two_servers_survives_the_death_of_both(tmp_path):
    with running(tmp_path, "serve", "runserver") as cluster:
        players = [await hello(server) for server in cluster.servers]
        await start_match(*players, matchLength=11)
        await play_to(players, 30)
        moved = await hello(cluster.servers[1], players[0])
        await moved.expect("resume")
        await players[0].expect("superseded")
        assert await players[0].closed() == (4003, "superseded")

        for server in cluster.servers:
            server.kill()
        await asyncio.to_thread(cluster.start_servers)
        players = await resumed(cluster.servers, [moved, players[1]])
        await play_to(players, 50)
        record = await finish(players)
        assert all(record["sigs"][0][29:] + record["sigs"][1][29:])
        cluster.check_logs()
