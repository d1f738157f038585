import pytest

from tests.support.cast import make_admin


@pytest.fixture
def boss(db, client):
    """A superuser, whom `client` is signed in as."""
    boss = make_admin("boss")
    client.force_login(boss)
    return boss
