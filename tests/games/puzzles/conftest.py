from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from accounts.models import User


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


@pytest.fixture
def ann(db):
    return User.objects.create_user("Ann")


@pytest.fixture
def bob(db):
    return User.objects.create_user("Bob")
