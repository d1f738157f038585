"""Moves are refused clearly and never half made, and nobody loses on time for it."""

import asyncio

import pytest

from benchmarks.faults import scenarios
from benchmarks.faults.crowd import Crowd
from benchmarks.faults.scenarios import Size
from tests.support.server import Server


@pytest.mark.parametrize(
    "fault", [scenarios.database_read_only, scenarios.journal_full, scenarios.only_moves_refused]
)
async def test_on_postgresql(cluster, fault):
    await fault(cluster, Size())


async def test_on_sqlite(tmp_path):
    with Server(tmp_path, "serve") as server:
        async with Crowd([server.socket_url], server.sql, Size().games, hurried=4) as crowd:
            server.sql(
                "CREATE TRIGGER refuse BEFORE INSERT ON games_entry"
                " BEGIN SELECT RAISE(ABORT, 'database or disk is full'); END"
            )
            rows = server.sql("SELECT count(*) FROM games_entry")
            await asyncio.sleep(Size().outage_s)
            await crowd.until(lambda player: player.match.refusals, "moves are refused")
            assert [(crowd.acknowledged + len(crowd.matches),)] == rows
            server.sql("DROP TRIGGER refuse")
