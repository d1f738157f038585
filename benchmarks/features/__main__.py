"""What each feature costs in time and queries, at two sizes of site."""

import argparse
from collections import defaultdict
from collections.abc import Iterable
from math import inf
from pathlib import Path

from benchmarks.features.meter import Cost
from benchmarks.features.sites import GAMES_A_USER, costs_at

SIZES = [1_000, 10_000]
PARTS = ["pages", "sockets", "forms", "tournaments", "mail", "commands"]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.features", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--users", nargs="+", type=int, default=SIZES, help="1,000 or more.")
    parser.add_argument("--postgresql", action="store_true", help="Instead of SQLite.")
    parser.add_argument("--keep", type=Path, help="A folder in which to keep sites between runs.")
    parser.add_argument("--slow", type=float, default=inf, metavar="MS", help="Print such queries.")
    options = parser.parse_args()
    sizes = [costs_at(users, options) for users in options.users]

    groups = defaultdict(list)
    features = [name for name in sizes[-1] if name in sizes[0]]  # a short list has no last page
    for feature in features:
        groups[feature.partition(":")[0]].append(feature)
    print(f"With {options.users[-1] * GAMES_A_USER:,} games.")
    _table("Feature", {feature: [feature] for feature in features}, sizes[0], sizes[-1])
    _table("Group", groups, sizes[0], sizes[-1])


def _table(
    heading: str, rows: dict[str, list[str]], small: dict[str, Cost], large: dict[str, Cost]
) -> None:
    print(f"\n| {heading} | ms | Queries | Longest write, ms | Growth |\n|---|--:|--:|--:|--:|")
    for name, features in rows.items():
        costs = [large[feature] for feature in features]
        cells = [
            _range((cost.ms for cost in costs), ",.1f"),
            _range((cost.queries for cost in costs), ",.0f"),
            _range([max(cost.lock_ms or 0 for cost in costs) or None], ",.0f"),
            _range((large[feature].ms / small[feature].ms for feature in features), ".1f"),
        ]
        print(f"| {name} | {' | '.join(cells)} |")


def _range(figures: Iterable[float | None], style: str) -> str:
    known = sorted(figure for figure in figures if figure is not None)
    return "\N{EN DASH}".join(dict.fromkeys(format(end, style) for end in known[:1] + known[-1:]))


if __name__ == "__main__":
    main()
