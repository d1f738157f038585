"""Two workers on one database, of which one hears no broadcast at all."""

import asyncio
from unittest import mock
from uuid import uuid4

import pytest
from django.db import OperationalError

from accounts import moderation
from accounts.models import User
from games.live import admission, arbiter, journal
from games.live.cards import people
from games.models import Heartbeat, Presence
from games.rules.game import Expire, Resume
from games.sockets.layer import LocalLayer
from tests.support.client import play, start_game
from tests.support.site import Site


@pytest.fixture
async def deaf(site):
    async with Site(LocalLayer(), alone=False) as deaf:
        yield deaf


async def test_invites_starts_moves_and_kicks_all_arrive_by_polling(site, deaf):
    white, black = await site.extended(), await deaf.extended()
    await start_game(white, black)
    assert (await play(white, black, "e2e4", "e7e5"))["ply"] == 2
    await site.database(lambda: moderation.kick(User.objects.named(black.name).get()))
    await black.expect("KickS2C")
    assert (await white.expect("AwayS2C"))["color"] == "BLACK"


async def test_only_the_worker_with_the_movers_socket_flags_on_the_dot(site, deaf, monkeypatch):
    white, black = await deaf.extended(), await site.extended()
    await start_game(white, black, maxSecondsPerMove=600)
    for worker_site, flags in [(site, False), (deaf, True)]:
        table = await worker_site.table(white)
        due_ms = table.record.state.deadline.at_ms
        monkeypatch.setattr(worker_site.worker.pulse, "now_ms", lambda due_ms=due_ms: due_ms + 1)
        await table.act(Expire())
        assert bool(table.record.state.ending) is flags


async def test_a_dead_workers_people_go_offline(site):
    gone = await site.extended()
    await gone.close()

    def haunt():
        user = User.objects.named(gone.name).get()
        worker = Heartbeat.objects.create(pk=uuid4(), at_ms=site.worker.pulse.now_ms() - 6000)
        Presence.objects.create(worker=worker, visit=uuid4(), user=user)
        assert people([user.pk])[user.pk].online

    await site.database(haunt)
    await site.worker.pulse.beat()
    assert await site.database(Presence.objects.count) == 0


async def test_a_worker_wrongly_given_up_rewrites_its_presence(site):
    clients = [await site.extended() for _client in range(2)]
    await site.database(Heartbeat.objects.all().delete)
    await asyncio.gather(site.worker.pulse.beat(), clients[1].close())
    online = Presence.objects.values_list("user__name", flat=True)
    assert await site.database(list, online) == [clients[0].name]


async def test_a_login_that_the_database_fails_is_told_to_retry_and_leaves_no_ghost(site):
    client = site.connect()
    with mock.patch.object(
        admission.Facts, "under", side_effect=OperationalError("connection lost")
    ):
        await client.send("LoginC2S", username="ann")
        with pytest.raises(AssertionError, match="1013"):
            await client.receive()
    assert await site.database(Presence.objects.count) == 0


async def test_lost_time_is_given_back_in_full_whichever_worker_resumes_first(site, deaf):
    white, black = await site.extended(), await deaf.extended()
    await start_game(white, black, clock={"initial": 300, "increment": 0})
    await play(white, black, "e2e4", "e7e5")
    with mock.patch.object(journal, "append", side_effect=OperationalError("disk full")):
        assert (await white.try_move("g1f3"))["error"]
        await site.pass_time(200)
    await site.database(arbiter.act, white.game_id, Resume(0, lost_ms=5000))
    assert (await white.try_move("g1f3"))["error"] is None
    assert (await white.until("MoveS2C"))["clocks"]["white"] > 290_000
