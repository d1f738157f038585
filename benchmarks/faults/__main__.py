"""Does each fault to two servers on loopback while games are played, and audits every move."""

import argparse
import asyncio
import resource
import tempfile
from pathlib import Path
from time import monotonic

from benchmarks.faults import scenarios
from benchmarks.faults.cluster import running

# Run only when named: each is much like another, and takes a whole outage.
ON_REQUEST = {"database_away", "database_hangs", "database_read_only", "only_moves_refused"}


def main() -> None:
    known = {scenario.__name__: scenario for scenario in scenarios.ALL}
    parser = argparse.ArgumentParser(prog="python -m benchmarks.faults", description=__doc__)
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--outage", type=float, default=30, metavar="SECONDS")
    parser.add_argument("--sockets", type=int, default=5000, help="that reconnect at once")
    parser.add_argument("--only", nargs="+", choices=known, metavar="FAULT", help=", ".join(known))
    options = parser.parse_args()
    size = scenarios.Size(options.games, options.outage, options.sockets)
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))

    with tempfile.TemporaryDirectory() as folder, running(Path(folder), "serve", "serve") as site:
        for name in options.only or [name for name in known if name not in ON_REQUEST]:
            began = monotonic()
            try:
                crowd = asyncio.run(known[name](site, size))
            except AssertionError:
                print(*(server.log for server in site.servers), sep="\n")
                raise
            site.check_logs()
            print(
                f"{name}: passed in {monotonic() - began:.0f} s; {crowd.acknowledged} moves, "
                f"{crowd.refusals.total()} refusals, longest wait {crowd.longest_wait_s:.2f} s",
                flush=True,
            )


main()
