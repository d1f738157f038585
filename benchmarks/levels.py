"""Plays the computer's levels against each other, and against two players with no engine.

python -m benchmarks.levels [--engine sunfish] [--games 20] [--share 0.1] [easy:random ...]
"""

import argparse
import asyncio
from collections import Counter
from random import Random

from games.bots.chess import judgement, programs
from games.bots.chess.levels import LEVELS, choose_move
from games.bots.chess.pace import MAX_PATIENCE_S, Pace
from games.bots.chess.uci import Advice, Search, UciEngine
from games.bots.pool import Pool
from games.rules.chess.actions import Play
from games.rules.chess.referee import decide
from games.rules.chess.state import ChessState
from games.rules.chess.terms import Terms

MATCHES = ["easy:random", "easy:novice", "medium:novice", "medium:easy", "hard:medium"]


async def play_game(
    pool: Pool[Search, Advice], players: tuple[str, str], terms: Terms, pace: Pace, random: Random
) -> ChessState:
    """To the end, under the site's rules. A player is a level, `random` or `novice`.

    A novice sees mates in one and what can be taken at once, and nothing else.
    """
    state = ChessState.begin(terms, 0)
    while not state.ending:
        board, player = judgement.recent_board(state), players[state.turn]
        if player == "random":
            move = random.choice(list(board.legal_moves))
        elif player == "novice":
            move = judgement.plain_moves(board, random)[0]
        else:
            move = await choose_move(pool, board, LEVELS[player], pace, random)
        _events, state = decide(state, Play(state.turn, move.uci()), 0)
    return state


async def play_match(
    pool: Pool[Search, Advice], first: str, second: str, games: int, pace: Pace
) -> str:
    results: Counter[str | None] = Counter()
    for number in range(games):
        seat = number % 2
        players = (second, first) if seat else (first, second)
        state = await play_game(pool, players, Terms(), pace, Random(number))
        results[state.ending.outcome(seat) if state.ending else None] += 1
    return f"{first} against {second}: +{results['won']} ={results['drawn']} -{results['lost']}"


def pairing(text: str) -> tuple[str, str]:
    first, _colon, second = text.partition(":")
    if not {first, second} <= {*LEVELS, "random", "novice"}:
        raise argparse.ArgumentTypeError("a player is easy, medium, hard, random or novice")
    return first, second


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("matches", nargs="*", type=pairing, metavar="PLAYER:PLAYER")
    parser.add_argument("--engine", choices=["stockfish", "sunfish"], default="sunfish")
    parser.add_argument("--games", type=int, default=20, help="in each match")
    parser.add_argument("--share", type=float, default=0.1, help="seconds that a move is worth")
    options = parser.parse_args()
    program = programs.stockfish() if options.engine == "stockfish" else programs.sunfish()
    if program is None:
        parser.error(f"{options.engine} is not installed")

    pool, pace = Pool(UciEngine, [program]), Pace(options.share, MAX_PATIENCE_S)
    try:
        for first, second in options.matches or map(pairing, MATCHES):
            print(await play_match(pool, first, second, options.games, pace), flush=True)
    finally:
        await pool.stop()


if __name__ == "__main__":
    asyncio.run(main())
