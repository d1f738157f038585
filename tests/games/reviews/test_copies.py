import pytest

from games.reviews.chess.study import ChessStudy
from tests.games.archive.files import imported
from tests.support.cast import make_game, make_user

MOVES = "e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5a4 g8f6"
PIECES = "r1bqkb1r/1ppp1ppp/p1n2n2/4p3/B3P3/5N2/PPPP1PPP/RNBQK2R"


@pytest.mark.parametrize(
    ("fen", "is_copy"),
    [
        (f"{PIECES} w KQkq - 2 5", True),
        (f"{PIECES} w - - 0 1", True),
        (f"{PIECES.replace('PPPP1', '1PPP1')} w KQkq - 2 5", False),
    ],
)
def test_a_copy_is_told_by_its_pieces_whatever_else_its_fen_says(db, fen, is_copy):
    make_game(make_user("Ann"), make_user("Bob"), *MOVES.split())
    [game] = imported(f'[SetUp "1"]\n[FEN "{fen}"]\n\nd3 *')
    assert ChessStudy(game, lambda: None).is_in_play() == is_copy
