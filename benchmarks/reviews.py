"""Reviews the computer's own backgammon, to see that error rates put its levels in order.

python -m benchmarks.reviews [--games 5]
"""

import argparse
from collections.abc import Iterator
from itertools import count
from random import Random

from games.bots.backgammon import sage
from games.bots.backgammon.levels import LEVELS
from games.bots.backgammon.question import SAYINGS, Question
from games.reviews.backgammon import scoring
from games.reviews.backgammon.decision import Decision, Judged
from games.reviews.backgammon.sage import examine
from games.reviews.report import Side
from games.rules.backgammon import events
from games.rules.backgammon.game import Game

MATCH_LENGTH = 5


def self_play(level: str, seed: int, numbers: Iterator[int]) -> Iterator[Decision]:
    """The first game of a match. With one seed, every level is thrown the same dice."""
    random = Random(seed)
    first, second = random.sample(range(1, 7), 2)
    game = Game((MATCH_LENGTH, MATCH_LENGTH), False, False).opened((first, second), 0)
    while (seat := game.decider) is not None:
        n = next(numbers)
        question = Question(game, seat, level, f"{seed} {n}".encode())
        choices = question.choices()
        choice = choices[0] if len(choices) == 1 else sage.choose(question)
        event: events.BySeat
        if choice == "roll":
            event = events.Roll(n, 0, seat, "", "", (random.randint(1, 6), random.randint(1, 6)))
        elif isinstance(choice, str):
            event = SAYINGS[choice](n, 0, seat)
        else:
            event = events.Play(n, 0, seat, choice)
        assert isinstance(event, Judged)
        yield Decision(game, event)
        game = game.after(event)


def review(decisions: list[Decision]) -> Side:
    """Both seats' figures together."""
    return scoring.side(decisions, [scoring.judge(each, examine(each)) for each in decisions])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=5, help="for each level")
    games = parser.parse_args().games
    print("| Level | Decisions | Error rate | Inaccuracies | Mistakes | Blunders |")
    print("|---|--:|--:|--:|--:|--:|")
    for level in LEVELS:
        numbers = count(1)
        side = review([each for seed in range(games) for each in self_play(level, seed, numbers)])
        figures = (side.figures["decisions"], side.figures["error_rate"], *side.grades.values())
        print(f"| {level} | {' | '.join(map(str, figures))} |", flush=True)


if __name__ == "__main__":
    main()
