import asyncio

from benchmarks.faults import scenarios
from benchmarks.faults.scenarios import Size
from tests.faults.visiting import spread
from tests.support.client import play, start_game


async def assert_redis_carries(speaker, listener):
    """Chat is not polled for, so it can only come through Redis."""
    for attempt in range(5):
        await speaker.send("ChatC2S", text=f"hello {attempt}")
        try:
            return await listener.until("ChatS2C", lambda c: c["username"] == speaker.name, 2.5)
        except TimeoutError:
            continue
    raise AssertionError("Nothing came through Redis.")


async def test_a_restart_disturbs_no_game_and_subscriptions_come_back(cluster):
    white, black = await spread(cluster, 2)
    await start_game(white, black)
    await scenarios.redis_restarted(cluster, Size())
    await assert_redis_carries(white, black)
    await assert_redis_carries(black, white)


async def test_while_it_is_away_games_go_on_and_start_and_a_ban_lands(cluster):
    await scenarios.redis_away(cluster, Size(outage_s=3))


async def test_a_server_that_starts_while_it_is_away_plays_and_then_finds_it(cluster):
    cluster.redis.stop()
    try:
        assert await asyncio.to_thread(cluster.servers[0].stop) == 0
        await asyncio.to_thread(cluster.servers[0].start)
        white, black = await spread(cluster, 2)
        await start_game(white, black)
        await play(white, black, "e2e4", "e7e5")
    finally:
        cluster.redis.start()
    await assert_redis_carries(white, black)
    await assert_redis_carries(black, white)
