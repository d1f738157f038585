"""How long a Swiss round of 200 takes to pair and start, and what other games feel of it.

Each round starts by its timer. It is timed from then until the last player has the board.
"""

import argparse
import asyncio
import gc
import os
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ProcessPoolExecutor
from datetime import timedelta
from multiprocessing import get_context
from random import Random
from statistics import quantiles
from typing import Any, TypeVar

import django
import uvloop

from benchmarks.client import TIMEOUT_S, Client
from benchmarks.players import Pair, for_each, script
from benchmarks.servers import SITES, Server, running

PLIES = 300
THINK_S = 0.5
BREAK_S = 3
FIRST_ROUND_IN_S = 8  # an idle server looks for tournaments every 5 s

T = TypeVar("T")


# These run in a process of their own, on the server's database.


def open_site(environment: dict[str, str]) -> None:
    os.environ.update(environment, DJANGO_SETTINGS_MODULE="chesssite.settings")
    django.setup()


def create_event(players: int, rounds: int) -> list[str]:
    """Returns the entrants' tokens."""
    from accounts.models import Token, User
    from games.models import Entrant, Tournament
    from games.tournaments import entries, organising

    terms = {"clock": {"initial_s": 300, "increment_s": 0}}
    event = Tournament(name="Open", terms=terms, rated=True, rounds=rounds, break_s=BREAK_S)
    organising.create(event, by=User.objects.create_superuser("arbiter"))
    users = [User.objects.create_user(f"entrant{number}") for number in range(players)]
    for number, user in enumerate(users):
        Entrant.objects.filter(pk=entries.join(event, user).pk).update(rating=1000 + 5 * number)
    return [Token.issue(user, "benchmark")[1] for user in users]


def next_round_at() -> float:
    """As `time.time`. The first call sets the start."""
    from django.utils import timezone

    from games.live.pulse import read_play_time
    from games.models import Tournament
    from games.tournaments import organising

    if not (event := Tournament.objects.get()).round:
        starts_at = timezone.now() + timedelta(seconds=FIRST_ROUND_IN_S)
        organising.change(event, by=None, starts_at=starts_at)
        return starts_at.timestamp()
    while (due_ms := Tournament.objects.get().due_ms) is None:
        time.sleep(0.2)
    return (due_ms - read_play_time()) / 1000 + time.time()


async def play_out(random: Random, white: Client, black: Client) -> None:
    await white.ask("MoveC2S", "MoveResultS2C", uci="e2e4")
    await black.ask("MoveC2S", "MoveResultS2C", uci="e7e5")
    await random.choice((white, black)).ask("ResignC2S", "GameEndedS2C")


def pairer_cpu_s(server: Server) -> float:
    return sum(sum(process.cpu_times()[2:4]) for process in server.processes)


async def measure(
    name: str, server: Server, pairs: list[Pair], event: Awaitable[T], began_at: float
) -> T:
    cpu_s, pairer_s = server.cpu_s(), pairer_cpu_s(server)
    earlier = [len(pair.latencies_s) for pair in pairs]
    outcome = await asyncio.wait_for(event, TIMEOUT_S)
    seconds = (time.time() - began_at, server.cpu_s() - cpu_s, pairer_cpu_s(server) - pairer_s)
    await asyncio.sleep(0.2)  # for the moves that it has held up
    latencies = [
        latency * 1000
        for pair, count in zip(pairs, earlier, strict=True)
        for latency in pair.latencies_s[count:]
    ]
    percentiles = quantiles(latencies, n=100, method="inclusive")
    figures = [f"{each:.2f}" for each in seconds]
    figures += [f"{each:.1f}" for each in (percentiles[49], percentiles[98], max(latencies))]
    print(f"| {name} | {' | '.join(figures)} |", flush=True)
    return outcome


async def run(server: Server, site: ProcessPoolExecutor, options: argparse.Namespace) -> None:
    def on_site(call: Callable[..., Any], *arguments: int) -> asyncio.Future[Any]:
        return asyncio.wrap_future(site.submit(call, *arguments))

    random, entrants = Random(1), {}
    for number, token in enumerate(await on_site(create_event, options.players, options.rounds)):
        client = Client()
        await client.connect(server.ports[number % len(server.ports)])
        result = await client.ask("LoginC2S", "LoginResultS2C", token=token, extended=True)
        entrants[result["user"]["username"]] = client
    scripts = [script(random, PLIES) for _n in range(10)]
    pairs = [Pair(server, number) for number in range(options.games)]
    await for_each(pairs, Pair.connect)
    await for_each(pairs, lambda pair: pair.begin(random.choice(scripts)))
    playing = asyncio.gather(
        *(pair.play(PLIES, think_s=THINK_S, delay_s=random.random() * THINK_S) for pair in pairs)
    )

    gc.disable()  # a pause here would be counted as the server's latency
    print("| Round | took s | server CPU s | pairing CPU s | others' p50 ms | p99 ms | max ms |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    await measure("none", server, pairs, asyncio.sleep(2), time.time())
    for number in range(1, options.rounds + 1):
        seated = asyncio.gather(*(client.expect("GameS2C") for client in entrants.values()))
        due_at = await on_site(next_round_at)
        await asyncio.sleep(due_at - time.time())
        games = await measure(str(number), server, pairs, seated, due_at)
        for game in {game["id"]: game for game in games}.values():
            white, black = (
                entrants[game[side]["username"]] for side in ("whitePlayer", "blackPlayer")
            )
            await play_out(random, white, black)
    for pair in pairs:
        pair.stop()
    await playing


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.tournament", description=__doc__)
    parser.add_argument("--server", choices=SITES, default="serve")
    parser.add_argument("--players", type=int, default=200, help="an even number")
    parser.add_argument("--rounds", type=int, default=7, choices=range(1, 10))
    parser.add_argument("--games", type=int, default=200, help="others, with two moves a second")
    options = parser.parse_args()
    with (
        running(options.server) as server,
        ProcessPoolExecutor(1, get_context("spawn"), open_site, (server.environment,)) as site,
    ):
        uvloop.run(run(server, site, options))


if __name__ == "__main__":
    main()
