import asyncio

from benchmarks.faults import scenarios
from benchmarks.faults.scenarios import Size
from tests.support.client import Client, fresh_name


async def test_a_restart_loses_no_move(cluster):
    await scenarios.database_restarted(cluster, Size())


async def test_while_it_is_away_moves_and_pages_are_refused_and_no_flag_falls(cluster):
    await scenarios.database_away(cluster, Size())


async def test_one_that_hangs_is_treated_as_away(cluster):
    await scenarios.database_hangs(cluster, Size())


async def test_a_crowd_that_logs_in_meanwhile_is_told_to_try_again_without_queueing(cluster):
    async def try_login():
        client = await Client.connect(cluster.servers[0].socket_url)
        await client.send("LoginC2S", username=fresh_name())
        return await client.closed()

    cluster.database.stop()
    try:
        answers = await asyncio.gather(*(try_login() for _n in range(50)))
    finally:
        cluster.database.start()
    assert set(answers) == {(1013, "try again later")}
