import pytest

from games.rules.chess.terms import TimeControl
from games.rules.game import Expire, Refusal, Resume
from tests.games.rules.sitting import Sitting

BLITZ = TimeControl(60, 2)
ENDING = "4k3/4p3/8/8/8/8/4P3/4K3 w - - 0 1"


def test_the_clock_starts_after_each_sides_first_move():
    game = Sitting(clock=BLITZ).wait(20).play("e2e4").wait(20).play("e7e5")
    assert game.clocks() == (60_000, 60_000)
    assert game.wait(5).clocks() == (55_000, 60_000)


def test_a_move_costs_its_time_and_earns_the_increment():
    game = Sitting(clock=BLITZ).play("e2e4", "e7e5").wait(5).play("g1f3").wait(1)
    assert game.clocks() == (57_000, 59_000)


def test_time_running_backwards_neither_costs_nor_earns():
    game = Sitting(clock=BLITZ).play("e2e4", "e7e5").wait(-3).play("g1f3").wait(3)
    assert game.clocks() == (62_000, 60_000)


def test_the_flag_waits_for_a_lagging_move_but_a_late_one_is_refused():
    game = Sitting(clock=BLITZ).play("e2e4", "e7e5").wait(60)
    with pytest.raises(Refusal, match="time is up"):
        game.play("g1f3")
    assert game.wait(1.999).do(Expire()) == []
    game.wait(0.001).do(Expire())
    assert game.result == ("0-1", "timeout")
    assert game.clocks() == (0, 60_000)


def test_after_an_outage_the_mover_gains_twenty_seconds_and_the_other_ten():
    game = Sitting(clock=BLITZ).play("e2e4", "e7e5").wait(50)
    game.do(Resume(1))
    assert game.clocks() == (30_000, 70_000)
    assert game.wait(25).play("g1f3").clocks() == (7_000, 70_000)


def test_after_an_outage_the_limit_is_longer_for_that_move_only():
    game = Sitting(seconds_per_move=5)
    game.do(Resume(1))
    assert game.wait(24).play("e2e4").state.deadline.at_ms == game.now_ms + 5_000


def test_the_clocks_stop_at_the_end():
    game = Sitting(clock=BLITZ).play("f2f3", "e7e5", "g2g4").wait(3).play("d8h4").wait(100)
    assert game.clocks() == (62_000, 59_000)
    assert game.state.deadline is None


@pytest.mark.parametrize("moves", [[], ["e2e4"]])
def test_thirty_seconds_without_a_first_move_aborts(moves):
    game = Sitting(clock=BLITZ).play(*moves)
    assert game.wait(29.9).do(Expire()) == []
    game.wait(0.1).do(Expire())
    assert game.result == ("*", "aborted")


def test_from_a_position_no_first_move_loses():
    game = Sitting(clock=BLITZ, fen=ENDING).wait(30)
    game.do(Expire())
    assert game.result == ("0-1", "timeout")


def test_the_limit_for_a_move_starts_again_with_each_move():
    game = Sitting(seconds_per_move=5).wait(4).play("e2e4").wait(4).play("e7e5")
    assert game.wait(4.9).do(Expire()) == []
    game.wait(0.1).do(Expire())
    assert game.result == ("0-1", "timeout")


@pytest.mark.parametrize(("seconds_per_move", "flag_s"), [(10, 10), (100, 62)])
def test_with_both_limits_the_nearer_one_counts(seconds_per_move, flag_s):
    game = Sitting(clock=BLITZ, seconds_per_move=seconds_per_move).play("e2e4", "e7e5")
    assert game.state.deadline.at_ms == game.now_ms + flag_s * 1000


def test_a_game_without_limits_has_no_deadline():
    assert Sitting().play("e2e4", "e7e5").state.deadline is None
