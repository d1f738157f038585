"""How long moves take in 200 games while something heavy happens on the same site."""

import argparse
import asyncio
import gc
import os
import subprocess
import sys
from collections.abc import Awaitable, Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from random import Random
from statistics import quantiles
from time import perf_counter
from typing import Any

import chess.pgn
import uvloop

from benchmarks.client import Client
from benchmarks.players import Pair, for_each, random_game, script
from benchmarks.servers import SITES, Server, running

GAMES = 200
PLIES = 200
THINK_S = 0.5
TOKENS, PASSWORDS, SPECTATORS, IMPORTED = 2000, 60, 1000, 2000
PLAY_A_MATCH = """
from tests.support import cast, stored_matches
stored_matches.make_match(cast.make_user("roller"), cast.make_user("doubler"))
"""
REVIEW = "from benchmarks.review_load import ask_and_wait; ask_and_wait()"

Login = dict[str, Any]


async def _arrive(ports: list[int], logins: list[Login], game_id: str | None) -> list[str]:
    """All at once. Returns the tokens that new guests are given."""

    async def arrive(number: int, login: Login) -> tuple[Client, str]:
        client = Client()
        await client.connect(ports[number % len(ports)])
        result = await client.ask("LoginC2S", "LoginResultS2C", extended=True, **login)
        if game_id:
            await client.ask("SpectateGameC2S", "GameS2C", gameId=game_id)
        return client, result["token"]

    arrived = await asyncio.gather(*(arrive(*each) for each in enumerate(logins)))
    await asyncio.sleep(10 if game_id else 0)
    await asyncio.gather(*(client.disconnect() for client, _token in arrived))
    return [token for _client, token in arrived]


def crowd(ports: list[int], logins: list[Login], game_id: str | None = None) -> list[str]:
    """For a process of its own, whose pauses are then not taken for the server's."""
    return uvloop.run(_arrive(ports, logins, game_id))


async def manage(server: Server, *arguments: str | Path) -> None:
    command = [sys.executable, "-m", "chesssite", *arguments]
    run = partial(subprocess.run, env=server.environment, check=True, stdout=subprocess.DEVNULL)
    await asyncio.to_thread(run, command)


async def measure(
    name: str, pairs: list[Pair], scripts: list[list[bytes]], event: Callable[[], Awaitable[Any]]
) -> None:
    random = Random(0)
    await for_each(pairs, lambda pair: pair.begin(random.choice(scripts)))
    await asyncio.sleep(3)  # for whoever went before to be gone
    playing = asyncio.gather(
        *(pair.play(PLIES, think_s=THINK_S, delay_s=random.random() * THINK_S) for pair in pairs)
    )
    began = perf_counter()
    await event()
    elapsed_s = perf_counter() - began
    for pair in pairs:
        pair.stop()
    await playing
    latencies = [latency * 1000 for pair in pairs for latency in pair.latencies_s]
    percentiles = quantiles(latencies, n=100)
    figures = (elapsed_s, percentiles[49], percentiles[98], max(latencies))
    print(f"| {name} | {' | '.join(f'{figure:.1f}' for figure in figures)} |", flush=True)
    await for_each(pairs, Pair.resign)


async def run(server: Server, elsewhere: ProcessPoolExecutor) -> None:
    def arrive(logins: list[Login], game_id: str | None = None) -> Awaitable[list[str]]:
        return asyncio.wrap_future(elsewhere.submit(crowd, server.ports, logins, game_id))

    random, folder = Random(1), Path(server.environment["CHESSSITE_DATA_DIR"])
    scripts = [script(random, PLIES) for _n in range(20)]
    records = "".join(
        f"{chess.pgn.Game.from_board(random_game(random, 80))}\n\n" for _n in range(20)
    )
    (folder / "games.pgn").write_text(records * (IMPORTED // 20))
    accounts = [{"username": f"member{n}", "password": "rook-lift-44"} for n in range(PASSWORDS)]
    await arrive(accounts)
    tokens = await arrive([{"username": f"guest{n}"} for n in range(TOKENS)])
    guests = [{"token": token} for token in tokens]
    await manage(server, "shell", "-c", PLAY_A_MATCH)
    pairs = [Pair(server, n) for n in range(GAMES)]
    await for_each(pairs, Pair.connect)

    gc.disable()  # a pause here would be counted as the server's latency
    print("| Meanwhile | took s | p50 ms | p99 ms | max ms |\n|---|--:|--:|--:|--:|")
    events: dict[str, Callable[[], Awaitable[Any]]] = {
        "nothing": lambda: asyncio.sleep(5),
        f"{TOKENS:,} log in by token and {PASSWORDS} by password": lambda: arrive(
            accounts + guests
        ),
        f"{SPECTATORS:,} join one game and watch for 10 s": lambda: arrive(
            guests[:SPECTATORS], pairs[0].game_id
        ),
        f"{IMPORTED:,} games are imported": lambda: manage(
            server, "import_pgn", folder / "games.pgn"
        ),
        "a backup is made": lambda: manage(server, "backup", folder / "backup"),
        "games and a match are reviewed": lambda: manage(server, "shell", "-c", REVIEW),
    }
    for name, event in events.items():
        await measure(name, pairs, scripts, event)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.crowds", description=__doc__)
    parser.add_argument("--server", choices=SITES, default="serve")
    with (
        running(parser.parse_args().server) as server,
        ProcessPoolExecutor(1, get_context("spawn"), os.nice, (10,)) as elsewhere,
    ):
        uvloop.run(run(server, elsewhere))


if __name__ == "__main__":
    main()
