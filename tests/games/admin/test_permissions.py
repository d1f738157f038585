import pytest
from django.contrib.auth.models import Group, Permission

from accounts import joining
from accounts.models import Token, User
from games.models import Game, Invite, Notice
from tests.games.admin.forms import GAMES, GROUPS, INVITES, USERS, action, passwords, user_form
from tests.support.cast import make_game, make_user
from tests.support.client import PASSWORD

pytestmark = pytest.mark.django_db

person = User.objects.create_user


def staff(client, permissions):
    user = person("helper", is_staff=True)
    user.user_permissions.set(permissions)
    client.force_login(user)
    return user


@pytest.fixture
def viewer(client):
    return staff(client, Permission.objects.filter(codename__startswith="view_"))


@pytest.fixture
def deputy(client):
    """Has every permission, but is no superuser."""
    return staff(client, Permission.objects.all())


def everything():
    models = (User, Token, Game, Invite, Notice, Group)
    return [list(model.objects.order_by("pk").values()) for model in models]


def try_everything_on(client, user):
    for name in ("kick", "warn", "mute", "ban", "lift_ban", "appoint", "delete_selected"):
        client.post(USERS, action(name, user.pk, post="yes", reason="Because"))
    for page, fields in [
        ("change", user_form("renamed")),
        ("password", passwords(PASSWORD)),
        ("delete", {"post": "yes"}),
    ]:
        assert client.post(f"{USERS}{user.pk}/{page}/", fields).status_code == 403


def test_players_are_kept_out(client):
    client.force_login(person("Ann"))
    for path in ("/admin/", USERS, f"{USERS}add/", GAMES, INVITES):
        assert client.get(path).url.startswith("/admin/login/")


def test_view_only_staff_see_everything_but_secrets(client, viewer):
    ann = make_user("Ann")
    token, _secret = Token.issue(ann, "engine of Ann")
    game = make_game(ann, person("Bob"))
    for path in (USERS, GAMES, INVITES, f"{GAMES}{game.id}/change/"):
        assert "Ann" in client.get(path).text
    page = client.get(f"{USERS}{ann.pk}/change/").text
    assert "engine of Ann" in page
    assert ann.password.rpartition("$")[2] not in page
    assert token.digest not in page


def test_view_only_staff_change_nothing(client, viewer):
    users = [person("Ann"), person("Bob", is_active=False)]
    game = make_game(person("Cat"), person("Dan"))
    Invite.objects.update(status=Invite.Status.OPEN)
    before = everything()
    for user in users:
        try_everything_on(client, user)
    client.post(GAMES, action("end", game.id, result="*"))
    client.post(INVITES, action("withdraw", game.id))
    assert client.post(f"{USERS}add/", user_form("Eve", **passwords(PASSWORD))).status_code == 403
    assert everything() == before


def test_a_deputy_looks_after_players_games_and_invites(client, deputy):
    ann = person("Ann")
    game = make_game(ann, person("Bob"))
    Invite.objects.update(status=Invite.Status.OPEN)
    client.post(USERS, action("ban", ann.pk))
    client.post(f"{USERS}{ann.pk}/password/", passwords(PASSWORD))
    client.post(GAMES, action("end", game.id, result="*"))
    client.post(INVITES, action("withdraw", game.id))
    ann.refresh_from_db()
    assert (ann.is_active, ann.check_password(PASSWORD)) == (False, True)
    assert (Game.objects.get().reason, Invite.objects.get().status) == ("aborted", "withdrawn")


@pytest.mark.parametrize("is_active", [True, False])
@pytest.mark.parametrize("right", ["is_staff", "is_superuser"])
def test_a_deputy_cannot_touch_staff_or_superusers(client, deputy, right, is_active):
    target = person("Ann", is_active=is_active, **{right: True})
    before = everything()
    try_everything_on(client, target)
    assert everything() == before


def test_a_deputy_is_told_whom_an_action_left_out(client, deputy):
    ann, boss = person("Ann"), person("boss", is_superuser=True)
    page = client.post(USERS, action("ban", ann.pk, boss.pk), follow=True).text
    assert "Only an admin" in page
    assert list(User.objects.filter(is_active=False)) == [ann]


def ban_permission():
    return Permission.objects.get(codename="change_user").pk


def rights():
    group = Group.objects.create(name="arbiters")
    ticked = dict.fromkeys(["is_staff", "is_superuser"], "on")
    return ticked | {"groups": group.pk, "user_permissions": ban_permission()}


def rights_of(name):
    user = User.objects.named(name).get()
    return [user.is_staff, user.is_superuser, user.groups.exists(), user.user_permissions.exists()]


def test_a_deputy_grants_no_rights(client, deputy):
    ann, wanted = person("Ann"), rights()
    client.post(f"{USERS}{ann.pk}/change/", user_form("Anna", **wanted))
    client.post(f"{USERS}add/", user_form("Bob", **wanted, **passwords(PASSWORD)))
    client.post(f"{USERS}{deputy.pk}/change/", user_form("helper", **wanted))
    assert rights_of("Anna") == rights_of("Bob") == [False] * 4
    assert rights_of("helper") == [True, False, False, True]


def test_a_deputy_cannot_edit_groups(client, deputy):
    group = Group.objects.create(name="arbiters")
    fields = {"name": "more", "permissions": ban_permission(), "post": "yes"}
    for page in ("add", f"{group.pk}/change", f"{group.pk}/delete"):
        assert client.post(f"{GROUPS}{page}/", fields).status_code == 403


def test_a_superuser_grants_rights(client, boss):
    client.post(f"{USERS}{person('Ann').pk}/change/", user_form("Ann", **rights()))
    assert rights_of("Ann") == [True] * 4


def test_nobody_bans_demotes_or_deletes_themselves(client, boss):
    page = client.post(USERS, action("ban", boss.pk), follow=True).text
    assert "You cannot do that to yourself." in page
    assert client.post(f"{USERS}{boss.pk}/change/", user_form("boss")).status_code == 302
    client.post(f"{USERS}{boss.pk}/delete/", {"post": "yes"})
    client.post(USERS, action("delete_selected", boss.pk, post="yes"))
    assert User.objects.values_list("is_active", "is_staff", "is_superuser").get() == (True,) * 3


def test_a_guest_cannot_be_given_a_password_or_rights(client, boss):
    guest = joining.create_guest("Gus", "")
    assert client.post(f"{USERS}{guest.pk}/password/", passwords(PASSWORD)).status_code == 403
    client.post(f"{USERS}{guest.pk}/change/", user_form("Gus", **rights()))
    assert rights_of("Gus") == [False] * 4


@pytest.mark.parametrize("path", [GAMES, INVITES])
def test_games_and_invites_are_never_edited_or_deleted(client, boss, path):
    game = make_game(person("Ann"), person("Bob"))
    for page in ("add", f"{game.id}/change", f"{game.id}/delete"):
        assert client.post(f"{path}{page}/", {"post": "yes"}).status_code == 403


def test_only_permissions_that_mean_something_are_offered(client, boss):
    for path in (f"{USERS}{boss.pk}/change/", f"{GROUPS}add/"):
        page = client.get(path).text
        assert "Can change game" in page
        assert "Can delete API token" in page
        assert "Can change heartbeat" not in page
