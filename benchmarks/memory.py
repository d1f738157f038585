"""The server's memory as games come and go, among players who keep reconnecting."""

import argparse
from random import Random

import uvloop

from benchmarks.players import Pair, for_each, script
from benchmarks.servers import SITES, Server, running

PAIRS = 25
PLIES = 10
REPORTS = 10
THINK_S = 0.03  # or a socket would send more messages a second than it may


async def run(server: Server, games: int) -> None:
    random = Random(1)
    scripts = [script(random, PLIES) for _n in range(50)]
    each = games // REPORTS // PAIRS

    async def stay(pair: Pair) -> None:
        await pair.connect()
        for _game in range(each):
            await pair.begin(random.choice(scripts))
            await pair.play(PLIES, think_s=THINK_S)
            await pair.resign()
        await pair.disconnect()

    print("| Games finished | Resident MB |\n|--:|--:|")
    for report in range(1, REPORTS + 1):
        await for_each([Pair(server, report * PAIRS + n) for n in range(PAIRS)], stay)
        print(f"| {report * each * PAIRS:,} | {server.memory_bytes() / 2**20:.0f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.memory", description=__doc__)
    parser.add_argument("--server", choices=SITES, default="serve")
    parser.add_argument("--games", type=int, default=20_000)
    options = parser.parse_args()
    with running(options.server) as server:
        uvloop.run(run(server, options.games))


if __name__ == "__main__":
    main()
