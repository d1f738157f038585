from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone


class Clock:
    def __init__(self):
        self.now = datetime(2031, 3, 1, 12, tzinfo=UTC)

    def advance(self, **span):
        self.now += timedelta(**span)


@pytest.fixture
def clock(monkeypatch):
    """Noon, until a test moves it on."""
    clock = Clock()
    monkeypatch.setattr(timezone, "now", lambda: clock.now)
    return clock
