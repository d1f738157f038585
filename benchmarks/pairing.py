"""Simulates tournaments of 2 to 200 players, checking every round, and times the pairing.

python -m benchmarks.pairing [--seeds N] [--step N]
"""

import os
import sys
from argparse import ArgumentParser
from collections.abc import Callable
from statistics import median
from time import perf_counter, process_time

from msgspec.structs import replace

from benchmarks.simulated_events import broken_rules, entered, simulate
from games.rules.game import Refusal
from games.rules.tournaments import pairing, trf
from games.rules.tournaments.sheet import Result, Round, Sheet, System
from games.tournaments import pairer

MOST_PLAYERS = 200
MOST_IN_A_ROUND_ROBIN = 30
ROUNDS = 9


def check(seeds: int, step: int) -> bool:
    events = [
        entered(players, system, ROUNDS)
        for system in System
        for players in {*range(2, MOST_IN_A_ROUND_ROBIN), *range(MOST_PLAYERS, 1, -step)}
        if system is System.SWISS or players <= MOST_IN_A_ROUND_ROBIN
    ]
    paired = refused = faults = 0
    for event in events:
        for seed in range(seeds):
            for sheet, answer in simulate(event, seed * 1000 + len(event.entrants)):
                broken = list(broken_rules(sheet, answer))
                if trf.read(trf.write(trf.Report(sheet))).sheet.cards() != sheet.cards():
                    broken.append("its TRF reads back differently")
                for fault in broken:
                    print(f"{sheet.system} of {len(event.entrants)}, seed {seed}: {fault}")
                faults += len(broken)
                refused += isinstance(answer, Refusal)
                paired += isinstance(answer, Round)
    print(f"{len(events) * seeds} events: {paired} rounds, {refused} refusals, {faults} faults")
    return not faults


def time_rounds(
    what: str, pair: Callable[[Sheet], Round], clock: Callable[[], float], seeds: int
) -> None:
    times = []

    def timed(sheet: Sheet) -> Round:
        start = clock()
        answer = pair(sheet)
        times.append(clock() - start)
        return answer

    for seed in range(seeds):
        list(simulate(entered(MOST_PLAYERS, rounds=ROUNDS), seed, pair=timed))
    print(f"{what}: median {median(times):.2f} s, worst {max(times):.2f} s of {len(times)} rounds")


def time_the_hardest_round() -> None:
    """If White always wins, the leaders after two rounds all need Black, and must all float."""
    sheet = entered(MOST_PLAYERS, rounds=ROUNDS)
    for _ in range(2):
        boards = (replace(b, result=Result.WHITE_WINS) for b in pairing.next_round(sheet).boards)
        sheet = replace(sheet, rounds=(*sheet.rounds, Round(tuple(boards))))
    start = process_time()
    pairing.next_round(sheet)
    print(f"Round 3 after White has won every game, CPU: {process_time() - start:.2f} s")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=1, help="events of each size")
    parser.add_argument("--step", type=int, default=1, help="between the larger sizes")
    options = parser.parse_args()
    time_rounds("A round of 200, CPU", pairing.next_round, process_time, 10)
    time_rounds("With a process of its own, CPU", pairer.next_round, lambda: sum(os.times()[:4]), 2)
    time_rounds("With a process of its own, elapsed", pairer.next_round, perf_counter, 2)
    time_the_hardest_round()
    sys.exit(0 if check(options.seeds, options.step) else 1)


if __name__ == "__main__":
    main()
