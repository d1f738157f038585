import re

import pytest
from django.contrib.auth import get_user
from django.test import Client, RequestFactory

from accounts import moderation
from accounts.forms import PasswordChangeForm
from accounts.models import Token, User
from accounts.secrets import digest
from accounts.views.credentials import MAX_TOKENS
from tests.support.cast import make_game, make_user
from tests.support.client import PASSWORD

pytestmark = pytest.mark.django_db

NEW_PASSWORD = "bishop-takes-rook-9"
CHANGE = {"old_password": PASSWORD, "new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD}
WAYS_IN = {
    "/accounts/signup/": {"username": "bob", "password1": PASSWORD, "password2": PASSWORD},
    "/accounts/login/": {"username": "Ann", "password": PASSWORD},
    "/accounts/guest/": {"name": "bob"},
}


@pytest.fixture
def ann(client):
    ann = make_user("Ann")
    client.force_login(ann)
    return ann


def sign_up(client, name, password=PASSWORD):
    fields = {"username": name, "password1": password, "password2": password}
    return client.post("/accounts/signup/", fields)


def sign_in(client, name, password=PASSWORD):
    return client.post("/accounts/login/", {"username": name, "password": password})


def test_signing_up_needs_no_email_and_signs_in(client):
    assert sign_up(client, "Ann").url == "/"
    ann = get_user(client)
    assert (ann.name, ann.email, ann.is_guest) == ("Ann", "", False)


def test_signing_up_grants_no_rights_whatever_is_posted(client):
    client.post("/accounts/signup/", WAYS_IN["/accounts/signup/"] | {"is_superuser": "on"})
    assert not User.objects.get().is_superuser


@pytest.mark.parametrize("password", ["short", "password123", "4815162342108", "annabelle1"])
def test_a_weak_password_is_refused(client, password):
    assert "password2" in sign_up(client, "annabelle", password).context["form"].errors
    assert not User.objects.exists()


@pytest.mark.parametrize("typed", ["Ann", "ann", "ANN", " ann "])
def test_the_name_signs_in_however_it_is_typed(client, typed):
    ann = make_user("Ann")
    sign_in(client, typed)
    assert get_user(client) == ann


@pytest.mark.parametrize(("name", "password"), [("Ann", "wrong"), ("nobody", PASSWORD)])
def test_a_wrong_password_and_an_unknown_name_get_one_answer(client, name, password):
    make_user("Ann")
    assert "do not match" in sign_in(client, name, password).text
    assert get_user(client).is_anonymous


def test_only_a_post_signs_out(client, ann):
    assert client.get("/accounts/logout/").status_code == 405
    assert get_user(client) == ann
    client.post("/accounts/logout/")
    assert get_user(client).is_anonymous


@pytest.mark.parametrize("path", WAYS_IN)
@pytest.mark.parametrize(
    ("wanted", "given"),
    [
        ("/games/", "/games/"),
        ("https://elsewhere.example/", "/"),
        ("//elsewhere.example/", "/"),
        ("javascript:alert(1)", "/"),
    ],
)
def test_next_leads_only_within_the_site(client, path, wanted, given):
    make_user("Ann")
    assert client.post(path, WAYS_IN[path] | {"next": wanted}).url == given


def test_the_reason_for_a_ban_is_shown_as_text_and_only_with_the_password(client):
    moderation.ban(make_user("Ann"), reason="100% <b>rude</b>")
    assert "rude" not in sign_in(client, "Ann", "wrong").text
    assert "You are banned: 100% &lt;b&gt;rude" in sign_in(client, "Ann").text
    assert get_user(client).is_anonymous


# Passwords


def test_changing_the_password_signs_out_only_other_browsers(client, ann):
    other = Client()
    other.force_login(ann)
    client.post("/accounts/password/", CHANGE)
    assert get_user(client).check_password(NEW_PASSWORD)
    assert get_user(other).is_anonymous


def test_changing_the_password_needs_the_old_one(client, ann):
    response = client.post("/accounts/password/", CHANGE | {"old_password": "wrong"})
    assert list(response.context["form"].errors) == ["old_password"]
    assert User.objects.get().check_password(PASSWORD)


def test_a_password_change_under_way_does_not_undo_a_ban(ann):
    form = PasswordChangeForm(ann, CHANGE, request=RequestFactory().post("/"))
    assert form.is_valid()
    moderation.ban(User.objects.get())
    form.save()
    assert not User.objects.get().is_active


# Guests


def test_a_guest_gives_only_a_name(client):
    client.post("/accounts/guest/", {"name": "Gus"})
    guest = get_user(client)
    assert (guest.name, guest.is_guest, guest.has_usable_password()) == ("Gus", True, False)


def test_a_guest_cannot_have_an_accounts_name(client):
    make_user("Ann")
    assert "That name is taken." in client.post("/accounts/guest/", {"name": "aNN"}).text
    assert get_user(client).is_anonymous


def test_an_account_can_take_the_name_of_a_guest_who_is_not_about(client):
    Client().post("/accounts/guest/", {"name": "Gus"})
    sign_up(client, "gus")
    assert User.objects.named("Gus").get() == get_user(client)
    assert not get_user(client).is_guest


def test_an_account_cannot_take_the_name_of_a_guest_in_a_live_game(client):
    Client().post("/accounts/guest/", {"name": "Gus"})
    make_game(User.objects.get(), make_user("Ann"))
    assert "That name is taken." in sign_up(client, "gus").text


@pytest.mark.parametrize("path", ["/accounts/password/", "/accounts/tokens/"])
@pytest.mark.parametrize("guest", [True, False])
def test_account_pages_turn_away_guests_and_strangers(client, path, guest):
    if guest:
        client.post("/accounts/guest/", {"name": "Gus"})
    for response in (client.get(path), client.post(path, {"label": "bot"})):
        assert response.url.startswith("/accounts/login/")
    assert not Token.objects.exists()


# Tokens


def test_a_token_is_shown_once_and_stored_as_a_digest(client, ann):
    response = client.post("/accounts/tokens/", {"label": "<b>bot</b>"})
    secret = re.search(r"<code>(.+?)</code>", response.text)[1]
    assert "no-store" in response["Cache-Control"]
    assert Token.objects.get().digest == digest(secret)
    assert secret not in str(Token.objects.values().get())
    later = client.get("/accounts/tokens/").text
    assert "&lt;b&gt;bot" in later
    assert secret not in later


def test_a_post_revokes_a_token(client, ann):
    token, _secret = Token.issue(ann, "bot")
    assert client.get(f"/accounts/tokens/{token.pk}/revoke/").status_code == 405
    client.post(f"/accounts/tokens/{token.pk}/revoke/")
    assert not Token.objects.exists()


def test_someone_elses_token_is_neither_listed_nor_revoked(client, ann):
    token, _secret = Token.issue(make_user("Bob"), "engine of Bob")
    assert "engine of Bob" not in client.get("/accounts/tokens/").text
    assert client.post(f"/accounts/tokens/{token.pk}/revoke/").status_code == 404
    assert Token.objects.exists()


def test_an_account_has_a_limited_number_of_tokens(client, ann):
    for _n in range(MAX_TOKENS):
        Token.issue(ann, "bot")
    assert "Revoke one first" in client.post("/accounts/tokens/", {"label": "bot"}).text
    assert Token.objects.count() == MAX_TOKENS
