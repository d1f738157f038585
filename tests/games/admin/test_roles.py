"""Every role against every page and action of the admin."""

from copy import deepcopy
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.contrib import admin
from django.contrib.auth.models import Group
from django.db import transaction
from django.test import Client, RequestFactory

from accounts import joining, moderation
from accounts.classes import teachers
from accounts.models import Classroom, Deed, Policy, Pupil, Token, User
from games import moderators
from games.models import ChatLine, Invite, Report, Ruling, Tournament
from games.tournaments.rights import ORGANISE
from tests.games.admin.forms import (
    ANNOUNCEMENTS,
    CHAT,
    GAMES,
    GROUPS,
    INVITES,
    LOG,
    POLICY,
    REPORTS,
    USERS,
    action,
    passwords,
    user_form,
)
from tests.games.admin.test_pages import put_online
from tests.support.cast import FOOLS_MATE, make_game
from tests.support.client import PASSWORD

pytestmark = pytest.mark.django_db

OUTSIDERS = ["visitor", "guest", "player", "pupil", "teacher", "banned moderator"]
ROLES = [*OUTSIDERS, "bare staff", "moderator", "admin"]
STAFF, MODS, ADMIN = {"bare staff", "moderator", "admin"}, {"moderator", "admin"}, {"admin"}
NOBODY = set()
REAL_NAME, EMAIL = "Realname Ofachild", "ann@club.example"
TOURNAMENTS = "/admin/games/tournament/"
SANCTIONS = ("kick", "warn", "mute", "ban", "lift_mute", "lift_ban", "refund")

person = User.objects.create_user


@pytest.fixture
def club():
    c = SimpleNamespace(ann=person("Ann", EMAIL), bob=person("Bob"), pupil=person("otter7"))
    c.boss = person("boss", is_staff=True, is_superuser=True)
    c.colleague = person("colleague", is_staff=True)
    c.colleague.groups.add(moderators.group())
    c.classroom = Classroom.objects.create(name="5b")
    Pupil.objects.create(user=c.pupil, classroom=c.classroom, real_name=REAL_NAME)
    c.over = make_game(c.bob, c.ann, *FOOLS_MATE, rated=True)
    c.live, c.bosses = make_game(c.ann, c.pupil), make_game(c.boss, c.bob)
    Invite.objects.update(status=Invite.Status.OPEN)
    put_online(c.pupil)
    for user in (c.ann, c.boss, c.colleague):
        moderation.mute(user)
        moderation.ban(user)
    c.line, c.bosses_line = (
        ChatLine.objects.create(game=c.live, room="players", user=user, text="hi")
        for user in (c.pupil, c.boss)
    )
    c.report, c.staff_report = (
        Report.objects.create(reporter=c.bob, about=about, game=c.live, category="abuse")
        for about in (c.pupil, c.colleague)
    )
    c.announcement = moderation.announce("Crumpets", length=timedelta(hours=1))
    c.token, c.deed, c.group = (
        Token.issue(c.ann, "bot")[0],
        Deed.objects.first(),
        moderators.group(),
    )
    c.helper = person("Hal")
    c.helper.groups.add(teachers.group(), Group.objects.get_or_create(name="Organisers")[0])
    c.event = Tournament.objects.create(name="Club night", organiser=c.bob)
    c.event.entrants.create(user=c.pupil)
    Ruling.objects.create(tournament=c.event, by=c.bob, action="change")
    return c


def sign_in(club, role):
    client = Client()
    if role == "visitor":
        return client, club.bob
    user = joining.create_guest("me", "") if role == "guest" else person("me")
    user.is_staff, user.is_superuser = role in {*STAFF, "banned moderator"}, role == "admin"
    user.save()
    if role.endswith("moderator"):
        user.groups.add(moderators.group())
    elif role == "pupil":
        Pupil.objects.create(user=user, classroom=club.classroom, real_name="Me")
    elif role == "teacher":
        club.classroom.teachers.add(user)
    client.force_login(user)
    if role == "banned moderator":
        moderation.ban(user)
    return client, user


def pages(c):
    lists = [USERS, GAMES, INVITES, REPORTS, CHAT, LOG, ANNOUNCEMENTS]
    rows = [c.ann, c.live, c.live, c.report, c.line, c.deed, c.announcement]
    return {
        "/admin/": STAFF,
        **dict.fromkeys(lists, MODS),
        **{f"{path}{row.pk}/change/": MODS for path, row in zip(lists, rows, strict=True)},
        f"{USERS}{c.pupil.pk}/change/": MODS,
        f"{USERS}{c.ann.pk}/history/": MODS,
        f"{ANNOUNCEMENTS}add/": MODS,
        f"{REPORTS}{c.staff_report.pk}/change/": ADMIN,
        f"{USERS}add/": ADMIN,
        f"{USERS}{c.ann.pk}/password/": ADMIN,
        f"{USERS}{c.ann.pk}/delete/": ADMIN,
        GROUPS: ADMIN,
        f"{GROUPS}{c.group.pk}/change/": ADMIN,
        f"{POLICY}1/change/": ADMIN,
        "/admin/games/outage/": ADMIN,
        TOURNAMENTS: ADMIN,
        f"{TOURNAMENTS}{c.event.pk}/change/": ADMIN,
        f"{TOURNAMENTS}add/": NOBODY,
        **{f"{path}add/": NOBODY for path in (GAMES, INVITES, REPORTS, CHAT, LOG, POLICY)},
        f"{LOG}{c.deed.pk}/delete/": NOBODY,
        f"{POLICY}1/delete/": NOBODY,
    }


def deeds(c, me):
    """Who may, the address, and what is posted to it."""
    yes = {"post": "yes"}
    revoking = {"tokens-TOTAL_FORMS": 1, "tokens-INITIAL_FORMS": 1, "tokens-0-DELETE": "on"}
    revoking |= {"tokens-0-id": c.token.pk, "tokens-0-user": c.ann.pk}
    return [
        *[(MODS, USERS, action(name, c.ann.pk, reason="Why")) for name in SANCTIONS],
        *[
            (ADMIN, USERS, action(name, target.pk, reason="Why"))
            for name in SANCTIONS
            for target in (c.boss, c.colleague)
        ],
        (MODS, GAMES, action("end", c.live.pk, result="*")),
        (MODS, GAMES, action("end", c.live.pk, result="0-1")),
        (ADMIN, GAMES, action("end", c.bosses.pk, result="0-1")),
        (MODS, INVITES, action("withdraw", c.live.pk)),
        (ADMIN, INVITES, action("withdraw", c.bosses.pk)),
        (MODS, REPORTS, action("resolve", c.report.pk)),
        (ADMIN, REPORTS, action("resolve", c.staff_report.pk)),
        (MODS, CHAT, action("delete_selected", c.line.pk, **yes)),
        (ADMIN, CHAT, action("delete_selected", c.bosses_line.pk, **yes)),
        (MODS, f"{ANNOUNCEMENTS}add/", {"text": "Cake", "hours": 1}),
        (MODS, ANNOUNCEMENTS, action("take_down", c.announcement.pk)),
        (MODS, ANNOUNCEMENTS, action("delete_selected", c.announcement.pk, **yes)),
        (ADMIN, USERS, action("appoint", c.bob.pk)),
        (ADMIN, USERS, action("make_teacher", c.bob.pk)),
        (ADMIN, USERS, action("make_organiser", c.bob.pk)),
        (ADMIN, USERS, action("dismiss_teacher", c.helper.pk)),
        (ADMIN, USERS, action("dismiss_organiser", c.helper.pk)),
        (ADMIN, USERS, action("dismiss", c.colleague.pk)),
        (ADMIN, USERS, action("delete_selected", c.bob.pk, **yes)),
        (ADMIN, f"{USERS}add/", user_form("Eve", **passwords(PASSWORD))),
        (ADMIN, f"{USERS}{c.ann.pk}/password/", passwords(PASSWORD)),
        (ADMIN, f"{USERS}{c.ann.pk}/change/", user_form("Ann", email="me@club.example")),
        (ADMIN, f"{USERS}{c.ann.pk}/change/", user_form("Ann", **revoking)),
        (ADMIN, f"{USERS}{me.pk}/change/", user_form("me", is_superuser="on", groups=c.group.pk)),
        (ADMIN, f"{GROUPS}add/", {"name": "More"}),
        (ADMIN, f"{GROUPS}{c.group.pk}/change/", {"name": "More"}),
        (ADMIN, GROUPS, action("delete_selected", c.group.pk, **yes)),
        (ADMIN, f"{POLICY}1/change/", {"site_name": "Mine", "registration": "closed"}),
        (ADMIN, TOURNAMENTS, action("cancel", c.event.pk)),
        (ADMIN, TOURNAMENTS, action("delete_selected", c.event.pk, **yes)),
        (NOBODY, f"{TOURNAMENTS}{c.event.pk}/change/", {"name": "Mine"}),
        (NOBODY, f"{LOG}{c.deed.pk}/change/", {"detail": "Nothing", "action": "warn"}),
        (NOBODY, LOG, action("delete_selected", c.deed.pk, **yes)),
        (NOBODY, REPORTS, action("delete_selected", c.report.pk, **yes)),
    ]


def everything():
    models = [Group, *(apps.get_app_config(app).get_models() for app in ("accounts", "games"))]
    tables = [models[0], *models[1], *models[2], User.groups.through]
    return [list(model.objects.order_by("pk").values_list()) for model in tables]


@pytest.mark.parametrize("role", ROLES)
def test_pages(club, role):
    client, _me = sign_in(club, role)
    for path, allowed in pages(club).items():
        response = client.get(path)
        assert (response.status_code == 200) == (role in allowed), path
        assert REAL_NAME not in response.text
        assert role == "admin" or EMAIL not in response.text
        assert role in MODS or not any(word in response.text for word in ("otter7", "Bob"))


@pytest.mark.parametrize("role", ROLES)
def test_actions(club, role):
    client, me = sign_in(club, role)
    before, logged = everything(), Deed.objects.count()
    for allowed, path, fields in deeds(club, me):
        if role not in allowed:
            client.post(path, fields)
            continue
        cookies = deepcopy(client.cookies)  # setting a password starts a new session
        with transaction.atomic():
            assert client.post(path, fields).status_code == 302, (path, fields)
            assert Deed.objects.count() == logged + 1, (path, fields)
            assert Deed.objects.last().by_name == "me"
            transaction.set_rollback(True)
        client.cookies = cookies
    assert everything() == before


def test_the_tables_leave_out_no_page_and_no_action(club):
    request = RequestFactory().get("/")
    request.user = person("me", is_staff=True, is_superuser=True)
    tried = {(path, fields.get("action")) for _allowed, path, fields in deeds(club, club.bob)}
    for model in filter(admin.site.is_registered, apps.get_models()):
        if model in (Classroom, Pupil):
            continue  # test_class_rights.py has these
        path = f"/admin/{model._meta.app_label}/{model._meta.model_name}/"
        assert any(page.startswith(path) for page in pages(club)), path
        actions = admin.site.get_model_admin(model).get_actions(request)
        assert {(path, name) for name in actions} <= tried


@pytest.mark.parametrize(
    "query", ["email__startswith=a", "password__gt=a", "pupil__real_name__startswith=R"]
)
def test_a_hidden_column_cannot_be_guessed_by_filtering(client, mod, query):
    assert client.get(f"{USERS}?{query}").status_code == 400


def test_only_those_who_see_e_mail_addresses_search_by_them(client, mod):
    person("Ann", EMAIL)
    assert not client.get(USERS, {"q": EMAIL}).context["cl"].result_list
    client.force_login(person("boss", is_staff=True, is_superuser=True))
    assert client.get(USERS, {"q": EMAIL}).context["cl"].result_list


def test_the_group_comes_with_the_site_and_keeps_an_admins_changes():
    group = Group.objects.get(name="Moderators")
    assert group.permissions.count() == sum(map(len, moderators.PERMISSIONS.values()))
    group.permissions.clear()
    moderators.make_group()
    assert not group.permissions.exists()


def test_a_moderator_is_appointed_and_dismissed(client, boss):
    ann, theirs = person("Ann"), Client()
    ann.groups.add(Group.objects.create(name="Another"))
    theirs.force_login(ann)
    client.post(USERS, action("appoint", ann.pk))
    assert theirs.get(REPORTS).status_code == 200
    client.post(USERS, action("dismiss", ann.pk))
    assert theirs.get("/admin/").status_code == 302


def test_guests_and_pupils_cannot_be_moderators(client, club):
    client, _me = sign_in(club, "admin")
    guest = joining.create_guest("Gus", "")
    client.post(USERS, action("appoint", guest.pk, club.pupil.pk))
    assert list(club.group.user_set.all()) == [club.colleague]


@pytest.mark.parametrize(
    ("role", "right"), [("teacher", "accounts.add_classroom"), ("organiser", ORGANISE)]
)
def test_a_persons_page_gives_and_takes_a_role_that_is_not_staff(club, role, right):
    client, _me = sign_in(club, "admin")
    people = [club.bob.pk, joining.create_guest("Gus", "").pk, club.pupil.pk]
    page = f"{USERS}{club.bob.pk}/change/"
    for verb, held in [("make", True), ("dismiss", False)]:
        assert f"{verb}_{role}" in client.get(page).text
        client.post(USERS, action(f"{verb}_{role}", *people))
        users = [User.objects.get(pk=pk) for pk in people]
        assert [user.has_perm(right) for user in users] == [held, False, False]
        assert not users[0].is_staff


def test_the_policy_is_one_form_that_names_the_admin(client, boss):
    path = client.get(POLICY).url
    fields = {"site_name": "Rooks <b>", "registration": "code"}
    assert "needs a code" in client.post(path, fields).text
    page = client.post(path, fields | {"invite_code": "e4"}, follow=True).text
    assert "Rooks &lt;b&gt; admin" in page
    assert Policy.objects.get().invite_code == "e4"
    assert "Invite code" in Deed.objects.get().detail
