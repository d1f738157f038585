import pytest

from accounts.models import User
from tests.games.tournaments.conftest import quick_pairing  # noqa: F401 (a fixture)


@pytest.fixture
def ann(db):
    return User.objects.create_user("Ann")


@pytest.fixture
def bob(db):
    return User.objects.create_user("Bob")


@pytest.fixture
def cy(db):
    return User.objects.create_user("Cy")
