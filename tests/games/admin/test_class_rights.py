"""Every role against every one of the teachers' pages and actions, on both admin sites."""

import pytest
from django.contrib import admin
from django.contrib.auth.models import Group, Permission
from django.db import transaction

from accounts import joining
from accounts.models import Classroom, Pupil, User
from tests.games.admin.classes import CLASSES, PUPILS, hidden_fields, make_pupil, make_teacher
from tests.games.admin.forms import action

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("quick_hashes")]

person = User.objects.create_user
REAL_NAME = "Wilhelmina Quill"


@pytest.fixture
def ann():
    return make_pupil("KindOwl22", REAL_NAME, "Otters")


def moderator(_classes):
    user = person("someone", is_staff=True)
    user.groups.add(Group.objects.get(name="Moderators"))
    return user


def staff_with_every_permission(_classes):
    user = person("someone", is_staff=True)
    user.user_permissions.set(Permission.objects.all())
    return user


def former_teacher(classes):
    user = make_teacher("someone", *classes)
    user.groups.clear()
    return user


# Each role, and the sites on which it may manage the classes.
ROLES = {
    "visitor": (lambda classes: None, []),
    "guest": (lambda classes: joining.create_guest("someone", ""), []),
    "player": (lambda classes: person("someone"), []),
    "classmate": (lambda classes: make_pupil("someone", "Bob", classes[0]).user, []),
    "moderator": (moderator, []),
    "staff with every permission": (staff_with_every_permission, []),
    "another class's teacher": (lambda classes: make_teacher("someone"), []),
    "former teacher": (former_teacher, []),
    "banned teacher": (lambda classes: make_teacher("someone", *classes, is_active=False), []),
    "teacher": (lambda classes: make_teacher("someone", *classes), ["teach"]),
    "teacher who is staff": (
        lambda classes: make_teacher("someone", *classes, is_staff=True),
        ["teach", "admin"],
    ),
    "admin": (lambda classes: User.objects.create_superuser("someone"), ["teach", "admin"]),
}


def everything():
    models = (User, Pupil, Classroom, User.groups.through, Classroom.teachers.through)
    return [list(model.objects.order_by("pk").values()) for model in models]


@pytest.mark.parametrize("role", ROLES)
def test_only_its_teachers_and_admins_reach_a_class(client, ann, role):
    room, empty = ann.classroom, Classroom.objects.create(name="Spare")
    make, allowed_on = ROLES[role]
    if user := make([room, empty]):
        client.force_login(user)
    person("Cy")

    def changes(path, fields, *, confirmed=False):
        with transaction.atomic():
            before, page = everything(), client.post(path, fields)
            if confirmed:
                client.post(path, hidden_fields(page) | {"answered": "yes"})
            changed = everything() != before
            transaction.set_rollback(True)
        return changed

    for site in ("teach", "admin"):
        classes, pupils = f"/{site}/accounts/classroom/", f"/{site}/accounts/pupil/"
        pages = {
            classes: "Otters",
            f"{classes}{room.pk}/change/": "Otters",
            f"{classes}{room.pk}/history/": "Otters",
            f"{classes}{room.pk}/add-pupils/": "Otters",
            f"{classes}{empty.pk}/delete/": "Spare",
            pupils: REAL_NAME,
            f"{pupils}?class={room.pk}": "Otters",
            f"{pupils}{ann.pk}/change/": REAL_NAME,
            f"{pupils}{ann.pk}/history/": "KindOwl22",
        }
        done = {path: text in client.get(path).text for path, text in pages.items()}
        ask_reset = {"action": "reset", "_selected_action": ann.pk}
        done |= {
            "rename class": changes(f"{classes}{room.pk}/change/", {"name": "Owls"}),
            "delete class": changes(f"{classes}{empty.pk}/delete/", {"post": "yes"}),
            "import": changes(f"{classes}{room.pk}/add-pupils/", {"text": "Di"}, confirmed=True),
            "reset all": changes(
                classes, ask_reset | {"_selected_action": room.pk}, confirmed=True
            ),
            "reset": changes(pupils, ask_reset, confirmed=True),
            "rename": changes(
                f"{pupils}{ann.pk}/change/", {"real_name": "Di", "classroom": room.pk}
            ),
            "move": changes(pupils, action("move", ann.pk, classroom=empty.pk)),
            "remove": changes(pupils, action("remove", ann.pk)),
        }
        assert done == dict.fromkeys(done, site in allowed_on)
        assert changes(f"{classes}teachers/", {"username": "Cy"}) == (role == "admin")
        creates = ("teacher" in role and role.split()[0] not in ("former", "banned")) or (
            role in ("admin", "staff with every permission")
        )
        assert changes(f"{classes}add/", {"name": "Owls"}) == (
            creates and (site == "teach" or user.is_staff)
        )
        # Nobody at all makes a pupil of an account, or a public account of a pupil.
        adopt = {"user": User.objects.get(name="Cy").pk, "classroom": room.pk, "real_name": "Cy"}
        assert not changes(f"{pupils}add/", adopt)
        assert not changes(f"{pupils}{ann.pk}/delete/", {"post": "yes"})
        assert not changes(pupils, action("delete_selected", ann.pk, post="yes"))
        assert not changes(f"{classes}{room.pk}/delete/", {"post": "yes"})
        assert not changes(classes, action("delete_selected", room.pk, post="yes"))


def test_a_teacher_gets_nothing_else_of_the_admin(client, ann):
    client.force_login(make_teacher("teacher", ann.classroom))
    for model in admin.site._registry:
        path = f"{model._meta.app_label}/{model._meta.model_name}/"
        assert client.get(f"/admin/{path}", follow=True).request["PATH_INFO"] == CLASSES
        expected = 200 if model in (Classroom, Pupil) else 404
        assert client.get(f"/teach/{path}").status_code == expected
    assert client.get("/teach/password_change/").url == "/accounts/password/"


def test_others_are_asked_to_sign_in_or_refused(client):
    assert client.get(PUPILS, follow=True).redirect_chain[-1][0].startswith("/accounts/login/")
    client.force_login(person("Ann"))
    assert client.get(PUPILS, follow=True).status_code == 403


def test_a_teacher_cannot_reach_beyond_their_own_class(client, ann):
    other = make_pupil("BoldElk33", "Bob", "Owls")
    boss, me = User.objects.create_superuser("boss"), make_teacher("teacher", ann.classroom)
    client.force_login(me)
    checked = hidden_fields(client.post(f"{CLASSES}{ann.classroom_id}/add-pupils/", {"text": "Di"}))
    before = everything()
    client.post(f"{CLASSES}{other.classroom_id}/add-pupils/", checked)
    client.post(f"{CLASSES}{ann.classroom_id}/add-pupils/", {"checked": "x"})
    client.post(f"{CLASSES}{ann.classroom_id}/change/", {"name": "Otters", "teachers": boss.pk})
    client.post(PUPILS, action("move", ann.pk, classroom=other.classroom_id))
    for fields in ({"classroom": other.classroom_id}, {"user": boss.pk}):
        own = {"real_name": REAL_NAME, "classroom": ann.classroom_id}
        client.post(f"{PUPILS}{ann.pk}/change/", own | fields)
    assert everything() == before
    assert client.get(f"{PUPILS}?user__password__startswith=a").status_code == 400


@pytest.mark.parametrize(
    "promote",
    [
        lambda user: User.objects.filter(pk=user.pk).update(is_staff=True),
        lambda user: User.objects.filter(pk=user.pk).update(is_superuser=True),
        lambda user: user.groups.add(Group.objects.get(name="Teachers")),
        lambda user: user.user_permissions.add(Permission.objects.first()),
    ],
)
def test_a_teacher_cannot_take_the_rights_that_a_pupil_was_given(client, ann, promote):
    client.force_login(make_teacher("teacher", ann.classroom))
    asked = client.post(CLASSES, {"action": "reset", "_selected_action": ann.classroom_id})
    promote(ann.user)
    before = everything()
    client.post(CLASSES, hidden_fields(asked) | {"answered": "yes"})
    assert everything() == before
