"""Plays the computer's backgammon levels against each other, and against players with no engine.

python -m benchmarks.backgammon_levels [--matches 100] [--length 5] [medium:easy ...]
"""

import argparse
import asyncio
from math import sqrt
from random import Random

from benchmarks.levels import pairing
from games.bots.backgammon.judgement import plain_choice
from games.bots.backgammon.levels import LEVELS
from games.bots.backgammon.process import SAGE, SageEngine
from games.bots.backgammon.question import SAYINGS, Choice, Question
from games.bots.backgammon.thinking import MAX_PATIENCE_S, choose
from games.bots.pool import Pool
from games.rules.backgammon import events
from games.rules.backgammon.game import Game, Phase
from games.rules.game import with_seat

PAIRINGS = ["novice:random", "easy:novice", "medium:easy", "hard:medium"]


async def play_game(
    pool: Pool[Question, Choice], game: Game, players: tuple[str, str], random: Random
) -> Game:
    """A player is a level, `novice` (the computer without its engine) or `random`."""
    first, second = random.sample(range(1, 7), 2)
    game = game.opened((first, second), auto_doubles=0)
    while (seat := game.decider) is not None:
        question = Question(game, seat, players[seat], random.randbytes(8))
        if players[seat] in LEVELS:
            choice = await choose(pool, question, MAX_PATIENCE_S)
        elif players[seat] == "random" and game.phase is Phase.TO_MOVE:
            choice = random.choice(game.legal_plays(seat))
        else:
            choice = plain_choice(question)
        if choice == "roll":
            dice = random.randint(1, 6), random.randint(1, 6)
            game = game.after(events.Roll(0, 0, seat, "", "", dice))
        elif isinstance(choice, str):
            game = game.after(SAYINGS[choice](0, 0, seat))
        else:
            game = game.after(events.Play(0, 0, seat, choice))
    return game


async def first_wins(
    pool: Pool[Question, Choice], players: tuple[str, str], length: int, random: Random
) -> bool:
    needs, crawford_played = (length, length), length == 1
    while min(needs) > 0:
        crawford = 1 in needs and not crawford_played
        crawford_played |= crawford
        result = (await play_game(pool, Game(needs, crawford, True), players, random)).result
        assert result is not None
        needs = with_seat(needs, result.winner, needs[result.winner] - result.points)
    return needs[0] <= 0


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairings", nargs="*", type=pairing, metavar="PLAYER:PLAYER")
    parser.add_argument("--matches", type=int, default=100, help="for each pairing")
    parser.add_argument("--length", type=int, default=5, help="of a match, in points")
    options = parser.parse_args()
    pool, count = Pool(SageEngine, [SAGE]), options.matches
    try:
        for first, second in options.pairings or map(pairing, PAIRINGS):
            won = 0
            for seed in range(count):
                won += await first_wins(pool, (first, second), options.length, Random(seed))
            error = sqrt(won * (count - won) / count) / count
            share = f"{won / count:.0%}, standard error {error:.0%}"
            print(f"{first} against {second}: won {won} of {count} ({share})", flush=True)
    finally:
        await pool.stop()


if __name__ == "__main__":
    asyncio.run(main())
