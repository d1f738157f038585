"""`serve --workers 2`, whose processes share one port."""

import asyncio
import socket

from benchmarks.faults import scenarios
from tests.faults.visiting import on_each_worker, workers_of
from tests.support.client import play, start_game
from tests.support.waiting import eventually

SERVERS = ["serve --workers 2"]


async def both_running(cluster):
    def running():
        ids = cluster.database.sql("SELECT id FROM games_heartbeat")
        return len(ids) == 2 and set(ids)

    await eventually(running, "two workers are running")
    return running


async def test_a_killed_worker_is_replaced_and_no_move_is_lost(cluster):
    [server] = cluster.servers
    await both_running(cluster)
    async with scenarios.gather(cluster, 20) as crowd:
        # The one with the most sockets, as the kernel shares them out unevenly.
        victim = max(workers_of(server), key=lambda worker: worker.num_fds())
        victim.kill()
        await crowd.play_on()
    assert max(player.logins for player in crowd.players) > 1
    await both_running(cluster)
    assert victim not in workers_of(server)


async def test_a_worker_that_is_replaced_while_the_database_is_away_waits_for_it(cluster):
    [server] = cluster.servers
    await both_running(cluster)
    cluster.database.stop()
    try:
        old = workers_of(server)
        old[0].kill()

        def replaced():
            new = set(workers_of(server)) - set(old)
            return any(
                c.status == "ESTABLISHED" for worker in new for c in worker.net_connections()
            )

        await eventually(replaced, "its replacement has reached Redis")
        await asyncio.sleep(2)
    finally:
        cluster.database.start()
    await asyncio.to_thread(server.wait_until_healthy)
    await asyncio.sleep(2)  # for each to have had a heartbeat
    white, black = await on_each_worker(server)
    await start_game(white, black)
    await play(white, black, "e2e4", "e7e5")


async def test_workers_do_not_outlive_a_killed_supervisor(cluster):
    [server] = cluster.servers
    await both_running(cluster)
    guests = await on_each_worker(server)
    server.process.kill()
    for guest in guests:
        assert await guest.closed() == (1001, "server restarting")

    def port_is_free():
        try:
            socket.create_server(("127.0.0.1", server.port)).close()
        except OSError:
            return False
        return True

    await eventually(port_is_free, "the port is free")
    await eventually(lambda: not cluster.database.sql("SELECT 1 FROM games_heartbeat"), "they go")
