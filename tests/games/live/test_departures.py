import asyncio
import threading

from django.db import OperationalError, connection

from games.live.line import Line, Unavailable
from games.models import Presence


async def count_deletes(site):
    deletes = []

    def note(execute, sql, *rest):
        if sql.startswith(f'DELETE FROM "{Presence._meta.db_table}"') and '"visit"' in sql:
            deletes.append(sql)
        return execute(sql, *rest)

    await site.database(lambda: connection.execute_wrappers.append(note))
    return deletes


async def close_while_the_writer_is_busy(site, clients, meanwhile=lambda: None):
    free = threading.Event()
    busy = site.worker.writer.run(free.wait)
    closing = asyncio.gather(*(client.close() for client in clients))
    for _turn in range(10 * len(clients)):
        await asyncio.sleep(0)
    meanwhile()
    free.set()
    await asyncio.gather(busy, closing)


async def test_a_crowd_leaves_in_few_statements_and_only_last_sockets_are_away(site):
    (white, black), (stayer, leaver) = await site.game(), await site.game()
    await site.extended(token=stayer.token)
    crowd = [await site.extended() for _n in range(20)]
    deletes = await count_deletes(site)

    await close_while_the_writer_is_busy(site, [*crowd, white, stayer, leaver])

    assert len(deletes) == 2
    assert await site.database(Presence.objects.count) == 2
    for client, away in ((black, [True, False]), (stayer, [False, True])):
        state = (await site.table(client)).record.state
        assert [state.is_away(seat) for seat in (0, 1)] == away


async def test_a_shutdown_does_not_wait_for_a_crowd_that_was_already_leaving(site):
    white, black = await site.game()
    crowd = [await site.extended() for _n in range(20)]
    table = await site.table(black)
    deletes = await count_deletes(site)

    await close_while_the_writer_is_busy(site, [*crowd, white], site.worker.gate.close_all)

    assert len(deletes) == 1
    assert not table.record.state.is_away(0)


async def test_someone_whose_departure_the_database_refuses_is_not_left_online(site):
    def refuse_once(execute, sql, *rest):
        if sql.startswith(f'DELETE FROM "{Presence._meta.db_table}"') and not refused:
            refused.append(sql)
            raise OperationalError
        return execute(sql, *rest)

    refused = []
    white, black = await site.game()
    await site.database(lambda: connection.execute_wrappers.append(refuse_once))
    await white.close()
    await site.pass_time(1)

    assert refused
    assert await site.database(Presence.objects.count) == 1
    await black.until("AwayS2C")


async def test_someone_who_leaves_while_the_database_is_out_of_reach_is_not_left_online(
    site, monkeypatch
):
    def cannot_connect(_line, _work):
        raise Unavailable

    white, black = await site.game()
    with monkeypatch.context() as outage:
        outage.setattr(Line, "call", cannot_connect)
        await white.close()
    await site.pass_time(1)

    assert await site.database(Presence.objects.count) == 1
    await black.until("AwayS2C")
