import pytest

from games.sockets import limits
from games.sockets.limits import Bucket


@pytest.fixture
def wait(monkeypatch):
    now = 1_000_000.0

    def advance(seconds):
        nonlocal now
        now += seconds

    monkeypatch.setattr(limits, "monotonic", lambda: now)
    return advance


def tokens(bucket):
    return sum(bucket.take() for _n in range(1000))


@pytest.mark.parametrize(
    ("rate", "burst", "refill"), [(limits.MESSAGES, 120, 40), (limits.CONNECTS, 300, 10)]
)
def test_a_bucket_gives_its_burst_and_then_its_rate(wait, rate, burst, refill):
    bucket = Bucket(rate)
    assert tokens(bucket) == burst
    wait(1)
    assert tokens(bucket) == refill


def test_a_rest_saves_up_no_more_than_the_burst(wait):
    bucket = Bucket(limits.MESSAGES)
    tokens(bucket)
    wait(3600)
    assert tokens(bucket) == 120


def test_an_empty_bucket_keeps_up_with_its_rate_for_an_hour(wait):
    bucket = Bucket(limits.MESSAGES)
    tokens(bucket)
    for _n in range(40 * 3600):
        wait(1 / 40)
        assert bucket.take()


def test_a_bucket_is_full_once_it_has_refilled(wait):
    bucket = Bucket(limits.CONNECTS)
    tokens(bucket)
    wait(29.9)
    assert not bucket.full
    wait(0.2)
    assert bucket.full
