"""Plays the same games on each server in turn, round after round, and reports the medians."""

import argparse
import asyncio
import gc
from contextlib import ExitStack
from dataclasses import dataclass, field
from random import Random
from statistics import median, quantiles
from time import perf_counter

import uvloop

from benchmarks.players import OPENING_PLIES, Pair, for_each, script
from benchmarks.servers import RELAY, SITES, Server, running

SCRIPTS = 100


@dataclass
class Trial:
    """One server, and what each round measured of it."""

    server: Server
    pairs: list[Pair]
    idle_bytes: int
    moves_per_s: list[float] = field(default_factory=list)
    move_cpu_s: list[float] = field(default_factory=list)
    game_cpu_s: list[float] = field(default_factory=list)
    latencies_s: list[float] = field(default_factory=list)
    socket_bytes: float = 0


async def play_round(trial: Trial, scripts: list[list[bytes]], think_s: float) -> None:
    server, pairs, random = trial.server, trial.pairs, Random(0)
    connected = bool(trial.moves_per_s)

    async def set_up(pair: Pair) -> None:
        if not connected:
            await pair.connect()
        await pair.begin(random.choice(scripts))

    cpu_at_set_up = server.cpu_s()
    await for_each(pairs, set_up)
    await asyncio.sleep(1)  # for the last user lists
    gc.collect()

    plies = len(scripts[0])
    cpu_before, began = server.cpu_s(), perf_counter()
    await asyncio.gather(
        *(pair.play(plies, think_s=think_s, delay_s=random.random() * think_s) for pair in pairs)
    )
    cpu_s, elapsed_s = server.cpu_s() - cpu_before, perf_counter() - began
    moves = len(pairs) * (plies - OPENING_PLIES)
    trial.moves_per_s.append(moves / elapsed_s)
    trial.move_cpu_s.append(cpu_s / moves)
    trial.latencies_s += [latency for pair in pairs for latency in pair.latencies_s]
    if not connected:
        trial.socket_bytes = (server.memory_bytes() - trial.idle_bytes) / (2 * len(pairs))

    await for_each(pairs, Pair.resign)
    if connected:
        trial.game_cpu_s.append((server.cpu_s() - cpu_at_set_up - cpu_s) / len(pairs))
    await asyncio.sleep(2)  # so that its user lists do not run into the next server's round


def report(trials: list[Trial]) -> None:
    relay = trials[0]
    print(
        "| Server | moves/s | p50 ms | p99 ms | CPU ms/move | x relay | range | KB/socket |", end=""
    )
    print(" CPU ms to start and end a game |\n|---" + "|--:" * 8 + "|")
    for trial in trials:
        percentiles = quantiles(trial.latencies_s, n=100)
        ratios = [
            own / floor for own, floor in zip(trial.move_cpu_s, relay.move_cpu_s, strict=True)
        ]
        per_game = trial.game_cpu_s and trial is not relay
        cells = [
            trial.server.name,
            f"{median(trial.moves_per_s):,.0f}",
            f"{percentiles[49] * 1000:.1f}",
            f"{percentiles[98] * 1000:.1f}",
            f"{median(trial.move_cpu_s) * 1000:.3f}",
            f"{median(ratios):.1f}",
            f"{min(ratios):.1f}-{max(ratios):.1f}",
            f"{trial.socket_bytes / 1024:.0f}",
            f"{median(trial.game_cpu_s) * 1000:.1f}" if per_game else "",
        ]
        print(f"| {' | '.join(cells)} |")


async def run(servers: list[Server], options: argparse.Namespace) -> None:
    random = Random(options.seed)
    scripts = [script(random, options.plies) for _n in range(min(SCRIPTS, options.games))]
    trials = [
        Trial(server, [Pair(server, n) for n in range(options.games)], server.memory_bytes())
        for server in servers
    ]
    gc.disable()  # a pause here would be counted as the server's latency
    for number in range(1, options.rounds + 1):
        for trial in trials:
            await play_round(trial, scripts, options.think)
            if number == options.rounds:  # the next server may need the open files
                await for_each(trial.pairs, Pair.disconnect)
    report(trials)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--servers", nargs="+", choices=SITES, default=SITES)
    parser.add_argument("--games", type=int, default=200, help="played at once")
    parser.add_argument("--plies", type=int, default=100, help="in each game")
    parser.add_argument("--think", type=float, default=0, help="seconds before each reply")
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--seed", type=int, default=1, help="chooses the games")
    options = parser.parse_args()
    if options.plies <= OPENING_PLIES or min(options.games, options.rounds) < 1:
        parser.error("there would be nothing to measure")

    with ExitStack() as stack:
        servers = [stack.enter_context(running(name)) for name in (RELAY, *options.servers)]
        uvloop.run(run(servers, options))


if __name__ == "__main__":
    main()
