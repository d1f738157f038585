import re
from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.core.management import CommandError, call_command
from django.db.models import F
from django.test import Client

from accounts import joining
from accounts.models import FirstAdminLink, User
from tests.support.cast import make_admin, make_game, make_user
from tests.support.client import PASSWORD


def fields(name="boss", password=PASSWORD):
    return {"username": name, "password1": password, "password2": password}


@pytest.fixture
def link(db):
    return f"/setup/{FirstAdminLink.issue()}/"


def test_opening_the_link_or_making_a_mistake_spends_nothing(client, link):
    make_user("Ann")
    assert client.get(link).status_code == 200
    assert client.post(link, fields(password="short")).status_code == 200
    assert client.post(link, fields("ann")).status_code == 200
    assert client.post(link, fields()).url == "/admin/"
    assert get_user(client).is_superuser
    assert client.get("/admin/").status_code == 200


def test_the_link_works_once_even_if_that_admin_is_deleted(client, link):
    client.post(link, fields())
    User.objects.get().delete()
    assert Client().post(link, fields("second")).status_code == 410
    assert not User.objects.exists()


def test_the_link_lasts_an_hour(client, link):
    FirstAdminLink.objects.update(expires_at=F("expires_at") - timedelta(minutes=55))
    assert client.get(link).status_code == 200
    FirstAdminLink.objects.update(expires_at=F("expires_at") - timedelta(minutes=5))
    assert client.post(link, fields()).status_code == 410


def test_the_link_dies_once_there_is_an_admin(client, link):
    make_admin()
    assert client.post(link, fields()).status_code == 410
    assert FirstAdminLink.issue() is None


def test_a_new_link_replaces_the_old(client, link):
    new = f"/setup/{FirstAdminLink.issue()}/"
    assert (client.get(link).status_code, client.get(new).status_code) == (410, 200)


async def test_the_link_that_the_server_prints_opens_the_admin(site):
    browser = site.browser()
    await browser.accepted(re.search(r"http\S+/setup/\S+", site.server.log)[0], **fields())
    assert (await browser.get("/admin/")).status_code == 200


def createsuperuser(name, *arguments):
    call_command("createsuperuser", "--noinput", "--username", name, *arguments, verbosity=0)


@pytest.mark.parametrize(
    ("arguments", "email"),
    [([], ""), (["--email", ""], ""), (["--email", "boss@example.org"], "boss@example.org")],
)
def test_createsuperuser_works_with_or_without_an_email(db, monkeypatch, arguments, email):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", PASSWORD)
    createsuperuser("Boss", *arguments)
    boss = User.objects.named("boss").get()
    assert (boss.is_superuser, boss.email, boss.check_password(PASSWORD)) == (True, email, True)


def test_createsuperuser_refuses_a_name_that_differs_only_in_case(db):
    make_user("Ann")
    with pytest.raises(CommandError, match="taken"):
        createsuperuser("aNN")


def test_createsuperuser_refuses_a_name_that_a_guest_is_using(db):
    make_game(joining.create_guest("Gus", ""), make_user("Ann"))
    with pytest.raises(CommandError, match="taken"):
        createsuperuser("gus")
