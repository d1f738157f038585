"""A tournament on two servers, both of which are killed in the middle of a round."""

import asyncio

from tests.faults.visiting import spread
from tests.support.client import log_in, play, resign
from tests.support.waiting import eventually

CREATE = """
from django.utils import timezone
from games.tournaments import entries, organising
terms = {"clock": {"initial_s": 600, "increment_s": 0}}
event = Tournament(name="Open", terms=terms, rounds=2, break_s=0)
guests = list(User.objects.all())
organising.create(event, by=User.objects.create_superuser("arbiter"))
for guest in guests:
    entries.join(event, guest)
organising.change(event, by=None, starts_at=timezone.now())
"""


async def boards(clients):
    """White and Black of each game, as soon as all have one."""
    by_name, found = {client.name: client for client in clients}, {}
    for client in clients:
        game = await client.until("GameS2C", timeout=30)
        found[game["id"]] = [
            by_name[game[f"{side}Player"]["username"]] for side in ("white", "black")
        ]
    return list(found.values())


async def test_each_round_is_paired_once_and_each_result_counts_once(cluster):
    sql, clients = cluster.database.sql, await spread(cluster, 8)
    await asyncio.to_thread(cluster.servers[0].shell, CREATE)
    games = await boards(clients)
    for pair in games:
        await play(*pair, "e2e4", "e7e5")
    await resign(*reversed(games[0]))
    for server in cluster.servers:
        server.kill()
    # As if they had died before the result reached its board, which they may well have.
    sql("UPDATE games_board SET result = ''")

    await asyncio.to_thread(cluster.start_servers)
    back = {
        client.name: await log_in(cluster.servers[number // 4], token=client.token)
        for number, client in enumerate(clients)
    }
    for white, black in games[1:]:
        await resign(back[black.name], back[white.name])
    for pair in await boards(list(back.values())):
        await play(*pair, "d2d4", "d7d5")
        await resign(*reversed(pair))

    await eventually(
        lambda: sql("SELECT state FROM games_tournament") == [("finished",)], "it ends"
    )
    counted = sql("SELECT round, result, count(game_id) FROM games_board GROUP BY 1, 2 ORDER BY 1")
    assert counted == [(1, "1-0", 4), (2, "1-0", 4)]
    assert sql("SELECT count(*) FROM games_game") == [(8,)]
    for client in back.values():
        await client.close()
