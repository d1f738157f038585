from random import Random

import pytest

from games.rules.chess.actions import Play
from games.rules.chess.terms import TimeControl
from tests.games.rules.sitting import WHITE, Sitting
from tests.support.random_games import random_game

BULLET = TimeControl(60, 0)
GAIN_MS = 390  # 4 x 60 + 150
UCIS = [move.uci() for move in random_game(Random(4), 42).move_stack]


def white_plays_20_moves(*, seconds, **report):
    game = Sitting(clock=BULLET).play(*UCIS[:2])
    for own, reply in zip(UCIS[2::2], UCIS[3::2], strict=True):
        game.wait(seconds).do(Play(WHITE, own, **report))
        game.play(reply)
    return 60_000 - game.clocks()[WHITE]


def test_instant_moves_over_a_300_ms_link_cost_nothing():
    assert white_plays_20_moves(seconds=0.3, think_ms=0) == 0


def test_thinking_is_charged_and_the_lag_is_not():
    assert white_plays_20_moves(seconds=1.3, think_ms=1000) == 20_000


@pytest.mark.parametrize("think_ms", [0, -5000])
def test_a_client_that_waits_3_s_and_reports_none_gets_only_its_budget(think_ms):
    assert white_plays_20_moves(seconds=3, think_ms=think_ms) == 60_000 - (3 + 19) * GAIN_MS


def test_a_measured_ping_caps_what_the_budget_gains():
    charged_ms = white_plays_20_moves(seconds=2, think_ms=0, ping_ms=10)
    assert charged_ms == 40_000 - 3 * GAIN_MS - 19 * 150


@pytest.mark.parametrize("report", [{}, {"think_ms": 9000}])
def test_without_a_believable_report_the_time_seen_is_charged(report):
    assert white_plays_20_moves(seconds=1, **report) == 20_000


def test_the_budget_holds_seven_gains_at_most():
    game = Sitting(clock=BULLET).play(*UCIS[:40]).wait(10)
    game.do(Play(WHITE, UCIS[40], think_ms=0))
    assert game.clocks()[WHITE] == 50_000 + 7 * GAIN_MS


def test_a_move_made_in_time_and_held_up_by_lag_beats_the_flag():
    game = Sitting(clock=BULLET).play(*UCIS[:2]).wait(60.2)
    game.do(Play(WHITE, UCIS[2], think_ms=59_900))
    assert game.clocks()[WHITE] == 100
