import asyncio

import pytest
from django.contrib.auth import authenticate
from django.contrib.auth.models import Group
from django.contrib.sessions.models import Session
from django.core import serializers
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts import keys
from accounts.models import Classroom, Deed, Key, Pupil, Token, User
from tests.games.admin.classes import (
    CLASSES,
    PUPILS,
    cards_on,
    hidden_fields,
    make_pupil,
    make_teacher,
)
from tests.games.admin.forms import action
from tests.support.cast import FOOLS_MATE, make_game
from tests.support.stored_matches import make_match

pytestmark = pytest.mark.django_db


@pytest.fixture
def room(client):
    """A class, whose teacher `client` is signed in as."""
    room = Classroom.objects.create(name="7B")
    client.force_login(make_teacher("teacher", room))
    return room


def add(client, room, **fields):
    """The page of cards, and a way to reload it."""
    path = f"{CLASSES}{room.pk}/add-pupils/"
    checked = hidden_fields(client.post(path, fields))
    return client.post(path, checked), lambda: client.post(path, checked)


def reset(client, path, pk):
    asked = client.post(path, {"action": "reset", "_selected_action": pk})
    answer = hidden_fields(asked) | {"answered": "yes"}
    return client.post(path, answer), lambda: client.post(path, answer)


def works(card):
    return authenticate(username=card[1], password=card[2]) is not None


def test_an_admin_makes_a_teacher_and_unmakes_them(client, boss):
    assert Group.objects.get(name="Teachers").permissions.count() == 8
    path, ann, theirs = (
        "/admin/accounts/classroom/teachers/",
        User.objects.create_user("Ann"),
        Client(),
    )
    theirs.force_login(ann)
    assert "/teach/" not in theirs.get("/").text
    assert "Ann is a teacher" in client.post(path, {"username": "ann"}, follow=True).text
    assert "/teach/" in theirs.get("/").text
    assert theirs.post(f"{CLASSES}add/", {"name": "7B"}).url.endswith("/add-pupils/")
    assert ann.classes_taught.get().name == "7B"
    assert "Another class has that name" in theirs.post(f"{CLASSES}add/", {"name": "7b"}).text
    client.post(path, {"username": "Ann", "dismiss": "yes"})
    assert theirs.get(CLASSES, follow=True).status_code == 403
    assert not ann.classes_taught.exists()

    make_pupil("KindOwl22", "Bob", "7C")
    for name, error in {"KindOwl22": "nor a pupil", "nobody": "No account"}.items():
        assert error in client.post(path, {"username": name}).text


def test_nothing_is_made_until_the_list_has_been_checked(client, room):
    path = f"{CLASSES}{room.pk}/add-pupils/"
    for fields, shown in [
        ({"text": "Class 7B\nAnn\nBob"}, "2 new pupils"),
        ({"text": "Class 7B\nAnn\nBob"}, "“Class 7B”, is not a name"),
        ({"text": " "}, "Either paste"),
        ({"text": "Ann,Smith\nBob,Lee"}, "Bob,Lee</textarea>"),
        ({"file": SimpleUploadedFile("7B.xlsx", b"PK\x03\x04" + bytes(99))}, "workbook"),
        ({"file": SimpleUploadedFile("7B.csv", b"")}, "file is empty"),
    ]:
        assert shown in client.post(path, fields).text
    assert not Pupil.objects.exists()


def test_a_reload_shows_the_same_cards_and_the_site_keeps_no_password(client, room):
    file = SimpleUploadedFile("7B.csv", "Name\nZoë <b>Quill\nZoë <b>Quill".encode("utf-16"))
    page, reload = add(client, room, file=file)
    cards = cards_on(page)
    assert [card[0] for card in cards] == ["Zoë <b>Quill"] * 2
    assert "<b>" not in page.text
    assert "no-store" in page["Cache-Control"]
    assert cards_on(reload()) == cards
    assert Pupil.objects.count() == 2
    assert all(map(works, cards))

    stored = serializers.serialize("json", [*User.objects.all(), *Deed.objects.all()])
    stored += str([each.get_decoded() for each in Session.objects.all()]) + str(client.cookies)
    assert not [text for text in ("Quill", cards[0][2], cards[1][2]) if text in stored]
    assert cards_on(add(client, room, text="Zoë <b>Quill")[0]) == []


def test_a_reloaded_reset_changes_nothing_and_undoes_no_later_one(client, room):
    old = cards_on(add(client, room, text="Ann\nBob")[0])
    page, reload = reset(client, CLASSES, room.pk)
    ann, bob = cards_on(page)
    assert [works(card) for card in (*old, ann, bob)] == [False, False, True, True]
    assert cards_on(reload()) == [ann, bob]

    (latest,) = cards_on(reset(client, PUPILS, User.objects.get(name=ann[1]).pk)[0])
    assert cards_on(reload()) == [bob]
    assert works(latest)


@pytest.mark.django_db(transaction=True)
async def test_a_new_password_ends_all_that_the_old_one_gave(client, site):
    def prepare():
        room = Classroom.objects.create(name="7B")
        client.force_login(make_teacher("teacher", room))
        ((_name, username, password),) = cards_on(add(client, room, text="Ann")[0])
        user = User.objects.get(name=username)
        browser.force_login(user)
        keys.for_browser(user)
        return user, password, Token.issue(user, "bot")[1]

    def reset_and_check():
        assert browser.get("/accounts/password/").status_code == 200
        reset(client, PUPILS, user.pk)
        assert browser.get("/accounts/password/").status_code == 302
        assert not Token.objects.exists()
        assert not Key.objects.exists()

    browser = Client()
    user, password, token = await site.database(prepare)
    sockets = [
        await site.classic(username=user.name, password=password),
        await site.classic(token=token),
    ]
    await site.database(reset_and_check)
    for socket in sockets:
        with pytest.raises(AssertionError, match=r"closed.*4002"):
            async with asyncio.timeout(20):
                await socket.until("KickS2C")


def test_a_list_is_read_knowing_the_class_and_who_has_left_it(client, room):
    Classroom.objects.update(name="Otters")
    add(client, room, text="Otters\nAnn\nBob")
    other = Classroom.objects.create(name="7C")
    other.teachers.set(room.teachers.all())
    client.post(PUPILS, action("move", Pupil.objects.get(real_name="Ann").pk, classroom=other.pk))
    file = SimpleUploadedFile("names.csv", b"Otters\nAnn\nBob")
    page = client.post(f"{CLASSES}{room.pk}/add-pupils/", {"file": file})
    assert [page.context[part] for part in ("new", "known", "moved")] == [[], ["Bob"], ["Ann"]]
    assert "1 moved to another class" in page.text


def test_real_names_reach_no_log_and_go_with_the_pupil(client, room):
    ann, bob = make_pupil("KindOwl22", "Ann Quill", room), make_pupil("BoldElk33", "Bob", room)
    game = make_game(ann.user, bob.user, *FOOLS_MATE)
    other = Classroom.objects.create(name="7C")
    other.teachers.set(room.teachers.all())
    client.post(f"{PUPILS}{ann.pk}/change/", {"real_name": "Anna Quill", "classroom": room.pk})
    client.post(PUPILS, action("move", ann.pk, classroom=other.pk))
    reset(client, PUPILS, ann.pk)
    assert other.pupils.get().real_name == "Anna Quill"
    page = client.get(f"{CLASSES}{other.pk}/delete/", follow=True)
    assert "first remove its pupils" in page.text

    client.post(PUPILS, action("remove", ann.pk))
    page = client.get(f"{CLASSES}{other.pk}/delete/")
    assert page.context["deleted_objects"] == ["7C"]
    client.post(f"{CLASSES}{other.pk}/delete/", {"post": "yes"})
    assert list(Classroom.objects.all()) == [room]
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT * FROM {table}")
            rows = str(cursor.fetchall())
            assert "Quill" not in rows, table
            assert "KindOwl22" not in rows, table
    assert game.id in client.get(f"{PUPILS}{bob.pk}/change/").text


def test_a_pupils_page_lists_games_of_both_kinds(client, room):
    ann, bob = make_pupil("KindOwl22", "Ann", room), make_pupil("BoldElk33", "Bob", room)
    stranger = make_pupil("CalmEmu44", "Cy Quill", "7C")
    make_game(ann.user, bob.user, *FOOLS_MATE)
    make_game(stranger.user, ann.user, *FOOLS_MATE)
    make_match(ann.user, "easy", events=4)
    page = client.get(f"{PUPILS}{ann.pk}/change/")
    assert [tuple(line[1:]) for line in page.context["games"]] == [
        ("Backgammon", "Computer (easy)", "Playing now"),
        ("Chess", "CalmEmu44", "Won"),
        ("Chess", "Bob (BoldElk33)", "Lost"),
    ]
    assert [pupil.games for pupil in client.get(PUPILS).context["cl"].result_list] == [3, 1]


def test_the_pages_cost_no_query_for_each_pupil_or_game(client, room):
    ann = make_pupil("KindOwl22", "Ann", room)

    def cost(number):
        other = make_pupil(f"BoldElk{number}", "Bob", room)
        Classroom.objects.create(name=f"8{number}").teachers.set(room.teachers.all())
        make_game(ann.user, other.user, *FOOLS_MATE)
        with CaptureQueriesContext(connection) as queries:
            for path in (CLASSES, PUPILS, f"{PUPILS}{ann.pk}/change/"):
                assert client.get(path).status_code == 200
        return len(queries)

    _warming, *costs = map(cost, range(3))
    assert costs[0] == costs[1]
