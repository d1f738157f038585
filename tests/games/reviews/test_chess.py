"""What real engines find in games with planted blunders."""

from random import Random

import pytest

from games.bots.chess.uci import Score
from games.bots.engine import EngineFailed
from games.live import arbiter
from games.reviews.chess import scoring, study
from games.reviews.chess.examiner import Finding, conclusion
from games.rules.chess.actions import AnswerTakeback, OfferTakeback, Play
from games.rules.game import Adjudicate
from tests.games.archive.files import imported
from tests.games.reviews.reviewing import Stub, faults
from tests.support.cast import make_game

BACK_RANK = "4r1k1/5ppp/8/8/8/8/5PPP/R4K2 b - - 0 30"


async def test_planted_blunders_are_found(desk, real_engine):
    # Black puts the queen where a knight takes it, White does not, and then Black allows mate.
    fen = "3qrnk1/5ppp/8/8/8/5N2/1Q3PPP/R5K1 b - - 0 30"
    report = await desk.review(await desk.game("d8d4 h2h3 d4b2", fen=fen))
    found = faults(report)
    assert found[1][0] == "blunder"
    assert found[2] in [("blunder", "f3d4"), ("blunder", "b2d4")]
    assert 3 not in found
    assert [note.seat for note in report.notes] == [1, 0, 1]
    assert report.notes[0].chance > 0.8 > 0.2 > report.notes[2].chance
    assert report.engine.lower().startswith(real_engine)
    assert report.depth == {"stockfish": 14, "sunfish": 5}[real_engine]

    report = await desk.review(await desk.game("e8e4 a1a8 e4e8 a8e8", fen=BACK_RANK))
    assert [at for at, (grade, _) in faults(report).items() if grade == "blunder"] == [1]
    assert [note.score for note in report.notes[-2:]] == ["#1", "#"]
    white, black = (side.figures["accuracy"] for side in report.sides)
    assert white > 75 > 50 > black

    report = await desk.review(await desk.game("g5g6", fen="7k/8/8/6Q1/8/8/8/K7 w - - 0 1"))
    assert faults(report)[1][0] == "blunder"  # stalemate
    assert (report.notes[0].chance, report.sides[1].figures["accuracy"]) == (0.5, None)


async def test_chess960_is_reviewed_through_castling(desk, real_engine):
    fen = "1r4kr/ppp3pp/8/8/8/8/PPP3PP/RK2R3 w Ah - 0 1"
    report = await desk.review(await desk.game("b1a1 g8h8 d1d8 b8d8", fen=fen, chess960=True))
    assert faults(report)[3][0] == "blunder"
    assert 4 not in faults(report)


async def test_moves_that_were_taken_back_are_left_out(desk, use_engines, tmp_path):
    def play():
        game = make_game(desk.ann, desk.bob, "f2f3", "e7e5", "g2g4")
        for action in (OfferTakeback(0), AnswerTakeback(1, True), Play(0, "e2e4"), Adjudicate(0)):
            arbiter.act(game.pk, action)
        return game

    use_engines(Stub(tmp_path / "log"))
    report = await desk.review(await desk.database(play))
    assert [note.score for note in report.notes] == ["+0.00"] * 3


async def test_a_long_import_is_cut_short_and_may_pass_a_repetition(
    desk, use_engines, tmp_path, monkeypatch
):
    monkeypatch.setattr(study, "MAX_PLIES", 13)
    use_engines(Stub(tmp_path / "log"))
    [game] = await desk.database(imported, "Nf3 Nf6 Ng1 Ng8 " * 3 + "e4 e5 d4 1-0")
    report = await desk.review(game)
    assert (len(report.notes), report.whole) == (13, False)


def test_bounds_count_from_the_deepest_search_that_closed_in():
    def scores(*told):
        return [Score(depth, "cp", value, f"{bound}bound") for depth, value, bound in told]

    shallow = (1, 300, "lower"), (1, 310, "upper")
    deep = (2, -900, "lower"), (2, -40, "upper"), (2, -50, "lower")
    assert conclusion(scores(*shallow, *deep, (3, -700, "lower"))).value == -50
    with pytest.raises(EngineFailed, match="gave no score"):
        conclusion([])


def test_a_bigger_loss_never_gets_a_milder_grade_or_a_higher_accuracy():
    random, grades = Random(1), [None, "inaccuracy", "mistake", "blunder"]
    for _n in range(200):
        before, seat = Finding("e2e4", random.randint(-1500, 1500)), random.randint(0, 1)
        replies = sorted(random.randint(-1500, 1500) for _n in range(2))
        mild, bad = (scoring.judge(1, seat, "a2a3", before, Finding("a7a6", cp)) for cp in replies)
        assert grades.index(mild.grade) <= grades.index(bad.grade)
        high, low = (scoring.side([note]).figures["accuracy"] for note in (mild, bad))
        assert 100 >= high >= low >= 0
        assert scoring.judge(1, seat, "e2e4", before, Finding("a7a6", replies[1])).loss == 0
