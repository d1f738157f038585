"""An arena whose players are on two servers, each with a director that pairs them."""

import asyncio

from tests.faults.test_tournament import boards
from tests.faults.visiting import spread
from tests.support.client import play, resign
from tests.support.waiting import eventually

CREATE = """
from games.tournaments import entries, organising, rounds
terms = {"clock": {"initial_s": 600, "increment_s": 0}}
event = Tournament(name="Arena", system="arena", terms=terms, minutes=30)
guests = list(User.objects.all())
organising.create(event, by=User.objects.create_superuser("arbiter"))
for guest in guests:
    entries.join(event, guest)
rounds.start_round(event, by=None)
"""


async def test_everyone_has_one_game_at_a_time_and_each_result_counts_once(cluster):
    sql, clients = cluster.database.sql, await spread(cluster, 8)
    created = await asyncio.to_thread(cluster.servers[0].manage, "shell", "-c", CREATE)
    assert created.returncode == 0, created.stderr
    first = await boards(clients)
    await asyncio.gather(*(play(*pair, "e2e4", "e7e5") for pair in first))
    await asyncio.gather(*(resign(*reversed(pair)) for pair in first))

    second = await boards(clients)
    assert not {*map(frozenset, first)} & {*map(frozenset, second)}
    sql("UPDATE games_tournament SET due_ms = 0")  # its time is up
    await eventually(
        lambda: sql("SELECT state FROM games_tournament") == [("finished",)], "it ends"
    )
    for pair in second:  # which play on, and do not count
        await play(*pair, "d2d4", "d7d5")
        await resign(*reversed(pair))

    assert sql("SELECT result, count(game_id) FROM games_board WHERE result <> '' GROUP BY 1") == [
        ("1-0", 4)
    ]
    assert sql("SELECT count(*) FROM games_game") == [(8,)]
    for client in clients:
        await client.close()
