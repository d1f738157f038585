import pytest

from accounts.models import User
from games.bots.backgammon.availability import ENGINE


@pytest.fixture
def ann(db):
    return User.objects.create_user("Ann")


@pytest.fixture
def bob(db):
    return User.objects.create_user("Bob")


@pytest.fixture
def cy(db):
    return User.objects.create_user("Cy")


@pytest.fixture
def needs_bgsage():
    if ENGINE is None:
        pytest.skip("bgsage has no wheel for this platform")
