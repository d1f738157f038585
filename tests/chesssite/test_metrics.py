import asyncio
import os
import re
import signal

import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.chesssite.wire import fetch
from tests.support import services
from tests.support.client import play, start_game

TOKEN = "only-for-prometheus"
BEARER = {"Authorization": f"Bearer {TOKEN}"}


def scrape(server):
    response = fetch(server, "/metrics", BEARER)
    assert response.status_code == 200
    families = text_string_to_metric_families(response.text)
    samples = (sample for family in families for sample in family.samples if not sample.labels)
    return {sample.name.removeprefix("chesssite_"): sample.value for sample in samples}


async def shows(server, **expected):
    """Workers publish a few times a second."""
    for _attempt in range(300):
        found = await asyncio.to_thread(scrape, server)
        if found.items() >= expected.items():
            return found
        await asyncio.sleep(0.1)
    pytest.fail(f"Wanted {expected}, and got {found}")


async def logged(server, text):
    async with asyncio.timeout(60):
        while text not in server.log:  # noqa: ASYNC110 - another process writes it
            await asyncio.sleep(0.1)


def workers_of(server):
    return [int(pid) for pid in re.findall(r"Worker (\d+) started", server.log)]


@pytest.mark.parametrize("authorization", [None, "Bearer", f"Bearer {TOKEN}"])
def test_by_default_there_are_no_metrics_even_for_loopback(server, authorization):
    headers = {"Authorization": authorization} if authorization else {}
    assert fetch(server, "/metrics", headers).status_code == 404


async def test_the_token_and_nothing_else_shows_what_is_going_on(new_server, command, guest):
    with new_server(command, CHESSSITE_METRICS_TOKEN=TOKEN) as server:
        for wrong in ("", TOKEN, f"Basic {TOKEN}", f"Bearer {TOKEN}x", b"Bearer \xff"):
            assert fetch(server, "/metrics", {"Authorization": wrong}).status_code == 404
        white, black = await guest(server), await guest(server)
        await start_game(white, black)
        await play(white, black, "e2e4", "e7e5")
        assert (await white.try_move("e4e5"))["error"]
        found = await shows(server, sockets=2, people_online=2, live_games=1, moves_total=2)
        assert found["commit_rows_sum"] >= found["commit_seconds_count"] >= 2
        assert found["event_loop_lag_seconds_count"] > 0
        assert (found["workers_ready"], found["database_failures_total"]) == (1, 0)


async def test_one_scrape_adds_up_the_living_workers_through_restarts(new_server, guest):
    with services.redis() as url:
        server = new_server("serve", "--workers", "2", REDIS_URL=url, CHESSSITE_METRICS_TOKEN=TOKEN)
        with server:
            await shows(server, workers=2)
            white, black, *_others = [await guest(server) for _n in range(6)]
            await start_game(white, black, clock={"initial": 600, "increment": 0})
            await play(white, black, "e2e4", "e7e5")
            await shows(server, workers=2, sockets=6, people_online=6, moves_total=2)
            server.process.send_signal(signal.SIGHUP)  # as `systemctl reload` does
            for pid in workers_of(server)[:2]:
                await logged(server, f"Worker {pid} stopped")
            await shows(server, workers=2, moves_total=2)
            await guest(server)
            await shows(server, sockets=1)
            for pid in workers_of(server)[2:]:
                os.kill(pid, signal.SIGKILL)
            await shows(server, workers=2, sockets=0, live_games=1, moves_total=2)
