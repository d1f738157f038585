"""What some sockets do must not reach the games of others."""

from benchmarks.faults import scenarios
from benchmarks.faults.scenarios import Size


async def test_a_stalled_reader_and_a_flood_disturb_no_game(cluster):
    await scenarios.stall_and_flood(cluster, Size())


async def test_many_sockets_reconnect_at_once(cluster):
    await scenarios.mass_reconnection(cluster, Size())
