"""What each feature costs in CPU time and queries, on SQLite, at two sizes of site."""

import argparse
from pathlib import Path

from benchmarks.features.sites import GAMES_A_USER, costs_at

SIZES = [1_000, 10_000]
PARTS = ["pages", "sockets", "commands"]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.features", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--users", nargs="+", type=int, default=SIZES, help="1,000 or more.")
    parser.add_argument("--keep", type=Path, help="A folder in which to keep sites between runs.")
    options = parser.parse_args()
    sizes = [costs_at(users, options.only, options.keep) for users in options.users]

    headings = [f"ms, {users * GAMES_A_USER:,} games | queries" for users in options.users]
    print(f"| Feature | {' | '.join(headings)} | growth |")
    print("|---|" + "--:|" * (2 * len(sizes) + 1))
    for feature in sizes[0]:
        costs = [size[feature] for size in sizes]
        cells = [f"{ms:,.1f} | {'' if count is None else round(count)}" for ms, count in costs]
        print(f"| {feature} | {' | '.join(cells)} | {costs[-1].cpu_ms / costs[0].cpu_ms:.1f} |")


if __name__ == "__main__":
    main()
