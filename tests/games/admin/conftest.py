import pytest

from accounts.models import User
from games import moderators
from tests.support.cast import make_admin


@pytest.fixture
def boss(db, client):
    """A superuser, whom `client` is signed in as."""
    boss = make_admin("boss")
    client.force_login(boss)
    return boss


@pytest.fixture
def mod(db, client):
    """A member of the ready-made group, whom `client` is signed in as."""
    mod = User.objects.create_user("mod", is_staff=True)
    mod.groups.add(moderators.group())
    client.force_login(mod)
    return mod
