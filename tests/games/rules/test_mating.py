from random import Random

import chess
import pytest

from games.rules.chess.mating import can_mate
from tests.support.random_games import random_game


@pytest.mark.parametrize(
    ("fen", "black_can_mate"),
    [
        pytest.param(chess.STARTING_FEN, True, id="the start"),
        pytest.param("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - - 0 1", False, id="a wall"),
        pytest.param("4k3/8/8/p1p1p3/P1P1P3/8/8/4K3 w - - 0 1", True, id="a wall with a way round"),
        pytest.param("3bk3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - - 0 1", False, id="a bad bishop"),
        pytest.param("2b1k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - - 0 1", True, id="a good bishop"),
        pytest.param("r3k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - - 0 1", True, id="a rook to give"),
        pytest.param("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/1N2K3 w - - 0 1", True, id="their knight"),
        pytest.param("8/8/8/8/8/6k1/8/6qK w - - 0 1", False, id="the queen must be taken"),
    ],
)
def test_whether_black_could_still_mate(fen, black_can_mate):
    assert can_mate(chess.Board(fen), chess.BLACK) is black_can_mate


def test_whoever_went_on_to_mate_could_mate_all_along():
    random = Random(5)
    games = (random_game(random, 300) for _game in range(40))
    mates = [board for board in games if board.is_checkmate()]
    assert mates
    for board in mates:
        winner = not board.turn
        for _ply in range(min(30, len(board.move_stack))):
            board.pop()
            assert can_mate(board, winner), board.fen()
