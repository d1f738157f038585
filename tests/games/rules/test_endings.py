import pytest
from msgspec.structs import replace

from games.rules.chess.actions import Claim, DeclineDraw, OfferDraw, Resign
from games.rules.chess.terms import TimeControl
from games.rules.game import Abort, Adjudicate, Disconnect, Expire, Reconnect, Refusal
from tests.games.rules.sitting import BLACK, WHITE, Sitting

QUEEN_UP = "4k3/8/8/8/8/8/8/3QK3 w - - 0 1"
PAWN_MOVES = [f"{file}{ranks[0]}{file}{ranks[1]}" for file in "abcdh" for ranks in ("23", "76")]


def under_way(**terms):
    return Sitting(**terms).play("e2e4", "e7e5")


def after(game, *actions):
    for action in actions:
        game.do(action)
    return game.result


def test_resigning_loses():
    assert after(under_way(), Resign(BLACK)) == ("1-0", "resignation")


@pytest.mark.parametrize("chess960", [False, True])
def test_resigning_before_both_have_moved_aborts(chess960):
    assert after(Sitting(chess960=chess960).play("e2e4"), Resign(WHITE)) == ("*", "aborted")


def test_a_game_from_a_position_is_never_aborted():
    assert after(Sitting(fen=QUEEN_UP), Resign(BLACK)) == ("1-0", "resignation")
    deserted = Sitting(fen=QUEEN_UP)
    after(deserted, Disconnect(WHITE), Disconnect(BLACK))
    assert after(deserted.wait(240), Expire()) == ("*", "abandoned")


@pytest.mark.parametrize("action", [Resign(WHITE), OfferDraw(WHITE), Adjudicate(BLACK), Abort()])
def test_a_game_ends_once(action):
    game = under_way()
    game.do(Resign(BLACK))
    with pytest.raises(Refusal, match="over"):
        game.do(action)


def test_an_arbiter_may_give_any_result_at_any_time():
    assert after(Sitting(), Adjudicate(BLACK)) == ("0-1", "adjudicated")
    assert after(under_way(), Adjudicate(None)) == ("1/2-1/2", "adjudicated")
    assert after(under_way(), Abort()) == ("*", "aborted")


def test_a_draw_takes_both_players():
    game = under_way()
    assert after(game, OfferDraw(WHITE), OfferDraw(WHITE), DeclineDraw(WHITE)) is None
    assert after(game.play("g1f3"), OfferDraw(BLACK)) == ("1/2-1/2", "agreement")


def test_declining_or_moving_ends_the_opponents_offer():
    declined, ignored = under_way(), under_way()
    assert after(declined, OfferDraw(BLACK), DeclineDraw(WHITE), OfferDraw(WHITE)) is None
    ignored.do(OfferDraw(BLACK))
    assert after(ignored.play("g1f3"), OfferDraw(WHITE)) is None


def test_a_draw_can_be_offered_once_in_five_moves():
    game = under_way()
    after(game, OfferDraw(WHITE), DeclineDraw(BLACK))
    with pytest.raises(Refusal, match="five moves"):
        game.play(*PAWN_MOVES[:-1]).do(OfferDraw(WHITE))
    game.play(PAWN_MOVES[-1]).do(OfferDraw(WHITE))
    assert game.state.draw_offer == WHITE


@pytest.mark.parametrize(
    ("clock", "grace_s"),
    [
        (TimeControl(300, 3), 40),
        (TimeControl(600, 0), 80),
        (TimeControl(1800, 0), 120),
        (None, 120),
    ],
)
def test_the_opponent_may_claim_after_the_grace_period(clock, grace_s):
    game = under_way(clock=clock)
    game.do(Disconnect(BLACK))
    with pytest.raises(Refusal, match="long enough"):
        game.wait(grace_s - 0.001).do(Claim(WHITE))
    assert after(game.wait(0.001), Claim(WHITE)) == ("1-0", "abandoned")


def test_the_claim_may_be_of_a_draw():
    game = under_way()
    game.do(Disconnect(BLACK))
    assert after(game.wait(120), Claim(WHITE, draw=True)) == ("1/2-1/2", "abandoned")


def test_a_bare_king_cannot_claim_a_win():
    game = Sitting(fen=QUEEN_UP)
    game.do(Disconnect(WHITE))
    assert after(game.wait(120), Claim(BLACK)) == ("1/2-1/2", "abandoned")


def test_coming_back_ends_the_claim():
    game = under_way()
    game.do(Disconnect(BLACK))
    game.wait(200).do(Reconnect(BLACK))
    with pytest.raises(Refusal):
        game.do(Claim(WHITE))
    assert game.state.deadline is None


def test_a_second_report_of_absence_does_not_restart_the_grace():
    game = under_way()
    game.do(Disconnect(BLACK))
    assert after(game.wait(239), Disconnect(BLACK), Expire()) is None
    assert after(game.wait(1), Expire()) == ("1-0", "abandoned")


def test_with_both_away_the_game_is_aborted():
    game = under_way()
    after(game, Disconnect(WHITE), Disconnect(BLACK))
    assert after(game.wait(240), Expire()) == ("*", "aborted")


def test_the_clock_runs_for_a_player_who_is_away():
    game = under_way(clock=TimeControl(15, 0))
    game.do(Disconnect(WHITE))
    assert after(game.wait(15), Expire()) == ("0-1", "timeout")


@pytest.mark.parametrize("draw", [False, True])
def test_claiming_a_binding_game_that_has_not_begun_is_an_unrated_win(draw):
    game = Sitting()
    game.state = replace(game.state, terms=replace(game.state.terms, binding=True))
    game.do(Disconnect(WHITE))
    assert after(game.wait(120), Claim(BLACK, draw)) == ("0-1", "abandoned")
    assert not game.state.ending.rates
