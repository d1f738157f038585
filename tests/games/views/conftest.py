import pytest

from accounts.models import User


@pytest.fixture
def ann(db):
    return User.objects.create_user("Ann")


@pytest.fixture
def bob(db):
    return User.objects.create_user("Bob")


@pytest.fixture
def cy(db):
    return User.objects.create_user("Cy")
