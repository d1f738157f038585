"""Puzzles whose answers a test knows."""

from games.models import DailyPuzzle, Puzzle
from games.puzzles import banks, daily
from games.puzzles.backgammon import BackgammonPuzzle
from games.puzzles.chess import ChessPuzzle
from games.rules.backgammon import board
from games.rules.backgammon.board import Hop
from games.rules.backgammon.game import Cube

# 1. Re8+ Rxe8, and then either 2. Rxe8# or 2. Qxe8#.
BACK_RANK = ChessPuzzle(
    "3r2k1/p4ppp/8/8/Q7/8/4RPPP/4R1K1 b - - 0 1", ["a7a6", "e2e8", "d8e8", "e1e8"], 1200
)

MAKES_THE_POINT = (Hop(7, 4, 3), Hop(5, 4, 1))
RUNS = (Hop(23, 20, 3), Hop(20, 19, 1))
RUNS_THE_OTHER_WAY = (Hop(23, 22, 1), Hop(22, 19, 3))


def opening_three_one():
    """With made-up equities."""

    def after(hops):
        return board.play(board.START, 0, (3, 1), hops)

    results = sorted({after(hops) for hops in board.legal_plays(board.START, 0, (3, 1))})
    known = {after(MAKES_THE_POINT): 0.217, after(RUNS): -0.013}
    equities = [known.get(pos, -0.101) for pos in results]
    return BackgammonPuzzle(board.START, 0, (3, 1), Cube(), (2, 1), 7, equities)


def set_daily(kind, problem, day=None):
    key = banks.key_of(problem)
    banks.add(kind, [(key, problem)])
    puzzle = Puzzle.objects.get(key=key)
    return DailyPuzzle.objects.create(kind=kind, day=day or daily.today(), puzzle=puzzle)
