import pytest

from games.rules.chess import rate
from games.rules.chess.terms import Terms, TimeControl
from games.rules.ratings import Rating, after_games, after_idling


def test_glickmans_worked_example():
    results = [(Rating(1400, 30), 1), (Rating(1550, 100), 0), (Rating(1700, 300), 0)]
    after = after_games(Rating(1500, 200, 0.06), results, tau=0.5, periods=1)
    assert after.value == pytest.approx(1464.06, abs=0.01)
    assert after.deviation == pytest.approx(151.52, abs=0.01)
    assert after.volatility == pytest.approx(0.05999, abs=0.00001)


def test_a_first_game_moves_both_ratings_far_and_equally():
    white, black = rate(Rating(), Rating(), winner=1, terms={})
    assert black.value - 1500 == pytest.approx(1500 - white.value)
    assert round(black.value) == 1741
    assert black.provisional


def test_idling_makes_a_settled_rating_provisional_in_about_half_a_year():
    settled = Rating(1800, 60, 0.09)
    assert not after_idling(settled, 150).provisional
    assert after_idling(settled, 170).provisional
    assert after_idling(settled, 100_000) == Rating(1800, 500, 0.09)


def test_ratings_settle_near_true_strength_and_stay_in_bounds():
    strong, weak = Rating(), Rating()
    for winner in [0, 0, 1, 0] * 100:  # a score of 75% is 191 points
        before = strong.value
        strong, weak = rate(strong, weak, winner, {})
        assert (strong.value > before) == (winner == 0)
    assert strong.value - weak.value == pytest.approx(191, abs=15)
    assert strong.deviation == 45


def test_a_huge_upset_gives_a_sane_rating():
    giant, minnow = rate(Rating(3200, 45), Rating(200, 500), winner=1, terms={})
    assert 3150 < giant.value < 3200
    assert 200 < minnow.value < 2500


@pytest.mark.parametrize(
    ("initial_s", "increment_s", "speed"),
    [
        (179, 0, "bullet"),
        (140, 1, "blitz"),
        (479, 0, "blitz"),
        (480, 0, "rapid"),
        (900, 14, "rapid"),
        (900, 15, "classical"),
    ],
)
def test_speed_classes(initial_s, increment_s, speed):
    assert Terms(clock=TimeControl(initial_s, increment_s)).speed == speed
