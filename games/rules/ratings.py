"""Glicko-2, as Mark Glickman describes it in "Example of the Glicko-2 system"."""

from collections.abc import Callable, Sequence
from math import exp, log, pi, sqrt

from msgspec import Struct
from msgspec.structs import replace

TAU = 0.75
MIN_DEVIATION = 45.0
MAX_DEVIATION = 500.0
PROVISIONAL_FROM = 110.0
PERIODS_A_DAY = 0.21436

_SCALE = 400 / log(10)


class Rating(Struct, frozen=True):
    value: float = 1500.0
    deviation: float = MAX_DEVIATION
    volatility: float = 0.09
    experience: int = 0  # for backgammon's formula, which uses neither of the two above

    @property
    def provisional(self) -> bool:
        return self.deviation >= PROVISIONAL_FROM


def after_idling(rating: Rating, days: float) -> Rating:
    drift = (rating.volatility * _SCALE) ** 2 * max(0, days) * PERIODS_A_DAY
    return replace(rating, deviation=min(MAX_DEVIATION, sqrt(rating.deviation**2 + drift)))


def after_game(rating: Rating, opponent: Rating, score: float) -> Rating:
    """A game takes no time: the periods between games are counted by `after_idling`."""
    rating = after_games(rating, [(opponent, score)], tau=TAU, periods=0)
    return replace(rating, deviation=max(MIN_DEVIATION, rating.deviation))


def after_games(
    rating: Rating, results: Sequence[tuple[Rating, float]], *, tau: float, periods: float
) -> Rating:
    """Each result is an opponent and a score of 1, 0.5 or 0."""
    information = surprise = 0.0
    for opponent, score in results:
        weight = 1 / sqrt(1 + 3 * (opponent.deviation / _SCALE / pi) ** 2)
        expected = 1 / (1 + exp(weight * (opponent.value - rating.value) / _SCALE))
        information += weight**2 * expected * (1 - expected)
        surprise += weight * (score - expected)

    variance = (rating.deviation / _SCALE) ** 2
    volatility = _volatility(
        rating.volatility, variance + 1 / information, (surprise / information) ** 2, tau
    )
    variance = 1 / (1 / (variance + periods * volatility**2) + information)
    return Rating(rating.value + _SCALE * variance * surprise, _SCALE * sqrt(variance), volatility)


def _volatility(old: float, spread: float, leap: float, tau: float) -> float:
    """The one that best explains a squared `leap` in strength where `spread` was expected."""
    start = 2 * log(old)

    def slope(x: float) -> float:
        total = spread + exp(x)
        return exp(x) * (leap - total) / (2 * total**2) - (x - start) / tau**2

    if leap > spread:
        end = log(leap - spread)
    else:
        end = start - tau
        while slope(end) < 0:
            end -= tau
    return exp(_root(slope, start, end) / 2)


def _root(function: Callable[[float], float], kept: float, latest: float) -> float:
    """The Illinois method, given points on either side of the root."""
    at_kept, at_latest = function(kept), function(latest)
    while abs(latest - kept) > 1e-6:
        guess = kept + (kept - latest) * at_kept / (at_latest - at_kept)
        at_guess = function(guess)
        if at_guess * at_latest <= 0:
            kept, at_kept = latest, at_latest
        else:
            at_kept /= 2
        latest, at_latest = guess, at_guess
    return kept
