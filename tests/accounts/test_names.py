import unicodedata

import pytest
from django.core.exceptions import ValidationError

from accounts import identity, joining
from accounts.models import User
from accounts.models.user import MAX_TYPED_LENGTH
from tests.support.cast import make_user
from tests.support.client import PASSWORD

pytestmark = pytest.mark.django_db

ADDRESS = "192.0.2.1"
FULL_WIDTH_ANN = "\uff21\uff4e\uff4e"
BAD_NAMES = {
    "empty": "",
    "space": "ann lee",
    "NUL": "ann\0",
    "line break": "ann\nlee",
    "dots alone": "..",
    "markup": "<b>",
    "zero width": "ann\u200b",
    "a guest's username": "~0123",
    "too long": "a" * 33,
    "too long once normalised": "\ufb03" * 11,
}


@pytest.mark.parametrize("name", BAD_NAMES.values(), ids=BAD_NAMES)
def test_a_bad_name_is_refused_on_every_way_in(client, name):
    fields = {"username": name, "name": name}
    fields |= dict.fromkeys(["password", "password1", "password2"], PASSWORD)
    for path in ("/accounts/signup/", "/accounts/guest/", "/accounts/login/", "/admin/login/"):
        assert client.post(path, fields).context["form"].errors
    with pytest.raises(ValidationError):
        identity.by_password(name, PASSWORD, ADDRESS)
    with pytest.raises(ValidationError):
        identity.as_new_guest(name, ADDRESS)
    assert not User.objects.exists()


@pytest.mark.parametrize("name", ["a", "a" * 32, "Zoë", "李小龙", "a.b_c-d+e@f"])
def test_a_good_name_is_kept_as_typed(name):
    assert identity.by_password(name, PASSWORD, ADDRESS).user.name == name


@pytest.mark.parametrize(
    ("name", "twin"),
    [("Ann", "aNN"), ("Ann", FULL_WIDTH_ANN), ("Zoë", "ZOE\u0308"), ("Strauß", "STRAUSS")],
)
def test_names_that_differ_in_case_or_encoding_are_one_name(client, name, twin):
    user = make_user(name)
    fields = {"username": twin, "password1": PASSWORD, "password2": PASSWORD}
    assert client.post("/accounts/signup/", fields).context["form"].errors == {
        "username": ["That name is taken."]
    }
    with pytest.raises(ValidationError, match="taken"):
        identity.as_new_guest(twin, ADDRESS)
    assert identity.by_password(twin, PASSWORD, ADDRESS).user == user


def test_an_enormous_name_is_never_normalised_whole(client, monkeypatch):
    lengths = []
    normalize = unicodedata.normalize
    monkeypatch.setattr(
        unicodedata,
        "normalize",
        lambda form, text: lengths.append(len(text)) or normalize(form, text),
    )
    name = "a" + "\u0301\u0316" * 1000
    client.post("/accounts/login/", {"username": name, "password": PASSWORD})
    client.post("/accounts/signup/", {"username": name})
    client.post("/accounts/guest/", {"name": name})
    assert max(lengths) <= MAX_TYPED_LENGTH


@pytest.mark.parametrize("update_fields", [None, ["username"]])
def test_renaming_an_account_frees_its_old_name(update_fields):
    user = make_user("Ann")
    user.username = "Anna"
    user.save(update_fields=update_fields)
    assert User.objects.named("anna").get().name == "Anna"
    assert User.objects.name_is_free("Ann")


def test_a_returning_guests_numbered_name_is_free_and_fits():
    guest = joining.create_guest("g" * 32, ADDRESS)
    make_user("G" * 32)
    make_user("G" * 31 + "2")
    guest.refresh_from_db()
    joining.restore_name(guest)
    assert User.objects.named("g" * 31 + "3").get() == guest
