import time
from datetime import timedelta
from unittest import mock
from uuid import uuid4

import pytest
from channels.db import database_sync_to_async
from django.db import OperationalError
from django.db.models import F

from games.live import pulse
from games.models import Heartbeat, Outage, SiteClock
from games.sockets.layer import LocalLayer
from tests.support.client import play
from tests.support.site import Site


def move_the_wall_clock(seconds):
    """As if the database's clock had jumped, with no heartbeat meanwhile."""
    SiteClock.objects.update(
        newest_beat_at=F("newest_beat_at") - timedelta(seconds=seconds),
        downtime_ms=F("downtime_ms") - seconds * 1000,
    )


@pytest.mark.parametrize("seconds", [3600, -3600])
async def test_an_outage_is_recorded_once_and_costs_no_clock_time(site, seconds):
    white, black = await site.game(clock={"initial": 60, "increment": 0})
    await play(white, black, "e2e4", "e7e5")
    await site.database(move_the_wall_clock, seconds)
    outside_ms = await site.database(pulse.read_play_time)
    await site.pass_time(0)
    await site.pass_time(0)
    assert abs(site.worker.pulse.now_ms() - outside_ms) < 10_000
    outage = await site.database(Outage.objects.get)
    assert (outage.ended_at - outage.began_at).total_seconds() == pytest.approx(seconds, abs=5)
    clocks = (await play(white, black, "g1f3"))["clocks"]
    assert 71_000 < clocks["white"] <= 80_000  # with the bonus, once
    assert 61_000 < clocks["black"] <= 70_000


async def test_nothing_expires_and_no_move_is_taken_without_a_fresh_heartbeat(site, monkeypatch):
    white, _black = await site.game(maxSecondsPerMove=60)
    table = await site.table(white)
    with mock.patch.object(pulse, "_read_clock", side_effect=OperationalError("gone")):
        await site.database(lambda: None)  # any beat that was under way is done
        monkeypatch.setattr(site.worker.pulse, "_fresh_until", 0)
        monkeypatch.setattr(site.worker.pulse, "_offset_ms", site.worker.pulse._offset_ms + 100_000)
        assert not site.worker.healthy
        assert "database" in (await white.try_move("e2e4"))["error"]
    assert (await white.try_move("e2e4"))["error"] is None
    assert table.record.state.ending is None


async def test_a_flag_does_not_fall_in_an_outage_that_is_not_recorded_yet(site, monkeypatch):
    white, black = await site.game(maxSecondsPerMove=60)
    await play(white, black, "e2e4", "e7e5")
    table = await site.table(white)
    await site.database(move_the_wall_clock, 100)
    # The heartbeat still seems fresh, and by the worker's own clock the time is up.
    monkeypatch.setattr(site.worker.pulse, "_offset_ms", site.worker.pulse._offset_ms + 100_000)
    await table.expire()
    assert table.record.state.ending is None
    assert (await white.expect("ClocksS2C"))["clocks"]["white"] > 60_000


@pytest.mark.parametrize("killed", [False, True])
async def test_a_short_downtime_of_several_workers_is_an_outage_too(transactional_db, killed):
    async with Site(alone=False) as first:
        assert first.worker.pulse.outages == 0
    if killed:
        at_ms = first.worker.pulse.now_ms()
        await database_sync_to_async(Heartbeat.objects.create)(pk=uuid4(), at_ms=at_ms)
    async with Site(alone=False) as second:
        assert second.worker.pulse.outages == 1


async def test_a_worker_that_joins_another_records_no_outage(site, monkeypatch):
    monkeypatch.setattr(pulse, "SUSPECTED_OUTAGE_AFTER_S", 30)  # however late the other beats
    async with Site(LocalLayer(), alone=False) as second:
        assert second.worker.pulse.outages == 0


async def test_a_beat_that_hangs_before_its_commit_does_not_charge_the_hang(site, monkeypatch):
    beating = site.worker.pulse
    await site.worker.tasks.cancel_all()
    await beating.beat()
    hangs = [pulse.OUTAGE_AFTER_S + 0.5, 0]
    monkeypatch.setattr(beating, "_on_beat", lambda _now_ms: time.sleep(hangs.pop(0)))
    await beating.beat()
    monkeypatch.undo()
    assert beating.outages == 1
