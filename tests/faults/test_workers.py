"""Servers that die or restart while games are played."""

import asyncio
import signal

from benchmarks.faults import scenarios
from benchmarks.faults.scenarios import Size
from tests.support.waiting import eventually


async def test_when_one_server_is_killed_its_players_go_on_at_the_other(cluster):
    await scenarios.one_server_killed(cluster, Size())


async def test_when_all_are_killed_the_downtime_is_not_charged(cluster):
    await scenarios.all_servers_killed(cluster, Size())


async def test_a_rolling_restart_refuses_no_move(cluster):
    await scenarios.rolling_restart(cluster, Size())


async def test_a_server_that_was_frozen_and_given_up_puts_its_players_back(cluster):
    def workers():
        return len(cluster.database.sql("SELECT id FROM games_heartbeat"))

    async with scenarios.gather(cluster, Size().games):
        frozen = cluster.servers[0].process
        frozen.send_signal(signal.SIGSTOP)
        try:
            await eventually(lambda: workers() == 1, "the other gives it up")
            await asyncio.sleep(2)  # for a sweep to report its players away
        finally:
            frozen.send_signal(signal.SIGCONT)
