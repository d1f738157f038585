import pytest

from games.rules.chess.actions import AnswerTakeback, CallOff, OfferTakeback, WithdrawTakeback
from games.rules.chess.terms import TimeControl
from games.rules.game import Refusal
from tests.games.rules.sitting import BLACK, WHITE, Sitting


def take_back(game, seat):
    game.do(OfferTakeback(seat))
    game.do(AnswerTakeback(1 - seat, accept=True))
    return [moved.san for moved in game.state.moves]


def test_a_takeback_undoes_ones_own_move_and_any_reply():
    assert take_back(Sitting().play("e2e4", "e7e5", "g1f3"), WHITE) == ["e4", "e5"]
    assert take_back(Sitting().play("e2e4", "e7e5", "g1f3"), BLACK) == ["e4"]


def test_the_clocks_go_back_with_the_board():
    game = Sitting(clock=TimeControl(60, 2)).play("e2e4", "e7e5").wait(5).play("g1f3")
    game.wait(7).play("b8c6").wait(9).play("f1b5").wait(3)
    take_back(game, WHITE)
    assert game.wait(1).clocks() == (56_000, 55_000)


def test_positions_taken_back_do_not_count_towards_a_repetition():
    game = Sitting().play("g1f3", "g8f6", "f3g1")
    for _again in range(4):
        take_back(game.play("f6g8"), BLACK)
    assert game.play("f6g8").result is None


@pytest.mark.parametrize(("moves", "seat"), [([], WHITE), ([], BLACK), (["e2e4"], BLACK)])
def test_there_must_be_a_move_of_ones_own(moves, seat):
    with pytest.raises(Refusal, match="no move"):
        Sitting().play(*moves).do(OfferTakeback(seat))


@pytest.mark.parametrize("then", ["withdrawn", "moved on", "own offer"])
def test_only_the_opponents_standing_offer_can_be_accepted(then):
    game = Sitting().play("e2e4")
    game.do(OfferTakeback(WHITE))
    if then == "withdrawn":
        game.do(WithdrawTakeback(WHITE))
    elif then == "moved on":
        game.play("e7e5")
    with pytest.raises(Refusal, match="no takeback"):
        game.do(AnswerTakeback(WHITE if then == "own offer" else BLACK, accept=True))


def test_three_unmet_offers_are_the_last():
    game = Sitting().play("e2e4")
    for _offer in range(3):
        game.do(OfferTakeback(WHITE))
        game.do(AnswerTakeback(BLACK, accept=False))
    with pytest.raises(Refusal, match="enough"):
        game.do(OfferTakeback(WHITE))


def test_a_player_may_abort_only_before_both_have_moved():
    game = Sitting().play("e2e4")
    game.do(CallOff(BLACK))
    assert game.result == ("*", "aborted")
    with pytest.raises(Refusal, match="no longer"):
        Sitting().play("e2e4", "e7e5").do(CallOff(WHITE))
