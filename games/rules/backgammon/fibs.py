"""The rating formula of FIBS, the First Internet Backgammon Server."""

from math import sqrt

from msgspec.structs import replace

from games.rules.ratings import Rating

NEWCOMER = Rating(1500.0, deviation=0.0, volatility=0.0)


def after_match(winner: Rating, loser: Rating, length: int) -> tuple[Rating, Rating]:
    upset = 1 / (1 + 10 ** ((winner.value - loser.value) * sqrt(length) / 2000))
    stake = 4 * sqrt(length) * upset
    return _moved(winner, stake, length), _moved(loser, -stake, length)


def _moved(rating: Rating, stake: float, length: int) -> Rating:
    value = rating.value + stake * max(1, 5 - rating.experience / 100)
    return replace(rating, value=value, experience=rating.experience + length)
