from random import Random

import chess
import pytest

from games.rules.chess.terms import TimeControl, propose
from games.rules.game import Refusal


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"clock": TimeControl(14, 0)}, "15 seconds"),
        ({"clock": TimeControl(60, -1)}, "increment"),
        ({"clock": TimeControl(10**30, 0)}, "3 hours"),
        ({"seconds_per_move": 4}, "5 seconds"),
        ({"seconds_per_move": -1}, "5 seconds"),
        ({"fen": "no chess here"}, "cannot be read"),
        ({"fen": chess.STARTING_FEN + "0000"}, "move number"),
        ({"fen": "8" * 121}, "too long"),
        ({"fen": "8/8/8/8/8/8/8/R3K3 w - - 0 1"}, "missing king"),
        ({"fen": "4k3/8/8/8/8/8/8/4R1K1 w - - 0 1"}, "opposite check"),
        ({"fen": "4k3/8/8/8/8/8/8/RK6 w A - 0 1"}, "castling rights"),
        ({"fen": "4k3/8/8/8/8/8/8/4K3 w - - 0 1"}, "already over"),
        ({"fen": "R3k3/8/4K3/8/8/8/8/8 b - - 0 1"}, "already over"),
    ],
)
def test_impossible_terms_are_refused_with_the_cause(terms, cause):
    with pytest.raises(Refusal, match=cause):
        propose(random=Random(1), **terms)


def test_castling_rights_may_be_given_by_file():
    terms = propose(fen="r3k2r/8/8/8/8/8/8/R3K2R w HAha - 0 1", random=Random(1))
    assert terms.fen == "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"


def test_chess960_draws_one_of_its_starts():
    starts = {propose(chess960=True, random=Random(n)).board().chess960_pos() for n in range(20)}
    assert None not in starts
    assert len(starts) > 15


def test_a_damaged_fen_is_refused_or_playable():
    random = Random(3)
    for _attempt in range(2000):
        fen = list(chess.STARTING_FEN)
        for _change in range(random.randint(1, 3)):
            fen[random.randrange(len(fen))] = random.choice([*"kqrbnpKQRBNP0189/ -~wbaeh²\0é", ""])
        try:
            terms = propose(fen="".join(fen), chess960=random.random() < 0.5, random=random)
        except Refusal:
            continue
        assert terms.board().is_valid()
