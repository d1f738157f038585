import pytest
from django.contrib.auth import get_user
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.test import Client

from accounts import joining, moderation
from accounts.models import Block, FirstAdminLink, Policy, User
from accounts.views import blocks
from tests.support.cast import FOOLS_MATE, make_game, make_user
from tests.support.client import PASSWORD
from tests.support.school import make_class, make_member, make_pupil, set_policy

pytestmark = pytest.mark.django_db


def sign_up(client, name="Ann", path="/accounts/signup/", **more):
    fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    return client.post(path, fields | more)


def as_guest(client, name="Gus"):
    client.post("/accounts/guest/", {"name": name})
    return get_user(client)


def test_there_is_one_policy_however_often_one_is_saved():
    assert Policy.current().takes_sign_ups
    Policy(site_name="First").save()
    Policy(site_name="Second").save()
    assert Policy.objects.get().site_name == "Second"


def test_registration_by_code_cannot_be_chosen_with_no_code():
    with pytest.raises(ValidationError, match="needs a code"):
        Policy(registration="code", invite_code=" ").full_clean()


def test_closed_registration_refuses_the_form_and_hides_its_links(client):
    assert "/accounts/signup/" in client.get("/accounts/login/").text
    set_policy(registration="closed")
    assert "not taking new accounts" in client.get("/accounts/signup/").text
    assert sign_up(client).status_code == 403
    assert not User.objects.exists()
    assert "Create an account" not in client.get("/accounts/login/").text


def test_the_invite_code_is_needed_and_its_case_is_not(client):
    set_policy(registration="code", invite_code="Rook-Lift")
    assert "rook-lift" not in client.get("/accounts/signup/").text.lower()
    for wrong in "", "rook", "röök":
        assert list(sign_up(client, invite_code=wrong).context["form"].errors) == ["invite_code"]
    assert not User.objects.exists()
    sign_up(client, invite_code=" rook-lift ")
    assert get_user(client).name == "Ann"


def test_the_invite_code_cannot_be_guessed_at_speed():
    set_policy(registration="code", invite_code="right")
    for _ in range(160):
        with pytest.raises(ValidationError):
            joining.check_registration("192.0.2.1", "wrong")
    with pytest.raises(ValidationError, match="Too many attempts"):
        joining.check_registration("192.0.2.1", "right")
    joining.check_registration("192.0.2.2", "right")


@pytest.mark.parametrize("choice", [{"guests": False}, {"members_only": True}])
def test_guests_can_be_kept_out(client, choice):
    set_policy(**choice)
    assert client.post("/accounts/guest/", {"name": "Gus"}).status_code == 403
    assert not User.objects.exists()
    assert "Play as a guest" not in client.get("/accounts/login/").text
    assert sign_up(client).status_code == 302


def test_a_guest_who_is_no_longer_admitted_can_still_sign_up(client):
    guest = as_guest(client)
    set_policy(guests=False)
    assert "no longer admits guests" in client.get("/", follow=True).text
    sign_up(client)
    assert get_user(client) == guest
    assert client.get("/").status_code == 200


def test_a_guest_who_is_no_longer_admitted_has_only_the_game_they_are_playing(client):
    guest = as_guest(client)
    over = make_game(guest, make_member(), *FOOLS_MATE)
    set_policy(members_only=True)
    assert client.post("/accounts/key/").status_code == 302
    live, others = make_game(guest, make_member()), make_game(make_member(), make_member())
    assert client.post("/accounts/key/").status_code == 200
    paths = [*(game.get_absolute_url() for game in (live, over, others)), "/"]
    assert [client.get(path).status_code for path in paths] == [200, 302, 302, 302]


@pytest.mark.parametrize("chat", [False, True])
def test_a_game_page_has_a_chat_box_only_for_those_who_may_chat(client, chat):
    set_policy(chat=chat)
    teacher = make_member()
    pupil = make_pupil(make_class(teacher))
    game = make_game(teacher, pupil)
    for user, has_box in (teacher, chat), (pupil, False):
        client.force_login(user)
        assert ('id="chat"' in client.get(game.get_absolute_url()).text) == has_box


def test_admins_are_made_whatever_the_policy(client):
    set_policy(registration="closed", members_only=True)
    sign_up(client, path=f"/setup/{FirstAdminLink.issue()}/")
    assert get_user(client).is_superuser
    call_command("createsuperuser", username="second", email="", interactive=False, verbosity=0)
    assert User.objects.filter(is_superuser=True).count() == 2


def test_a_banned_address_makes_no_guest_or_account_but_members_sign_in(client):
    make_user("Member")
    moderation.ban(as_guest(Client()), address_too=True)
    assert "from this network" in sign_up(client).text
    assert "from this network" in client.post("/accounts/guest/", {"name": "Other"}).text
    assert User.objects.count() == 2
    client.post("/accounts/login/", {"username": "Member", "password": PASSWORD})
    assert get_user(client).name == "Member"


@pytest.mark.parametrize("name", ["Gus", "Augustus"])
def test_a_guest_who_signs_up_keeps_their_games(client, name):
    guest = as_guest(client)
    finished = make_game(guest, make_member(), *FOOLS_MATE)
    live = make_game(guest, make_member())
    old_session = client.session.session_key

    assert sign_up(client, name).status_code == 302
    account = get_user(client)
    assert (account.pk, account.name, account.is_guest) == (guest.pk, name, False)
    assert {seat.game for seat in account.seats.all()} == {finished, live}
    assert client.session.session_key != old_session
    assert Client().login(username=name.upper(), password=PASSWORD)


def test_a_guest_is_never_merged_into_an_account(client):
    ann, guest = make_user("Ann"), as_guest(client)
    make_game(guest, make_member(), *FOOLS_MATE)
    assert "username" in sign_up(client, "ann").context["form"].errors
    client.post("/accounts/login/", {"username": "Ann", "password": PASSWORD})
    assert get_user(client) == ann
    assert not ann.seats.exists()
    assert User.objects.get(pk=guest.pk).is_guest


def test_a_guest_signs_up_once_and_not_while_banned():
    guest, banned = (joining.create_guest(name, "127.0.0.1") for name in ("Gus", "Bad"))
    moderation.ban(banned)
    joining.convert_guest(guest, User(username="First"), "127.0.0.1")
    for each, why in (guest, "already signed up"), (banned, "banned"):
        with pytest.raises(ValidationError, match=why):
            joining.convert_guest(each, User(username="Second"), "127.0.0.1")


def test_blocking_and_unblocking_can_be_repeated(client):
    me, other = as_guest(client), joining.create_guest("<b>x</b>", "::1", display_only=True)
    for _ in range(2):
        assert client.post(f"/accounts/blocks/{other.pk}/block/", {"next": "/x"}).url == "/x"
    assert [block.blocked for block in me.blocks.all()] == [other]
    page = client.get("/accounts/blocks/").text
    assert "&lt;b&gt;x" in page
    assert "<b>x" not in page
    for _ in range(2):
        response = client.post(f"/accounts/blocks/{other.pk}/unblock/", {"next": "//elsewhere"})
        assert response.url == "/accounts/blocks/"
    assert not Block.objects.exists()


def test_only_the_blocker_lifts_a_block(client):
    me, other = as_guest(client), make_member()
    Block.objects.create(blocker=other, blocked=me)
    client.post(f"/accounts/blocks/{other.pk}/unblock/")
    assert Block.objects.exists()
    assert other.name not in client.get("/accounts/blocks/").text


def test_blocking_does_not_tell_of_someone_hidden(client):
    me, pupil = as_guest(client), make_pupil(make_class())
    for pk in me.pk, pupil.pk, 10**30:
        assert client.post(f"/accounts/blocks/{pk}/block/").status_code == 404
    assert client.post(f"/accounts/blocks/{10**30}/unblock/").status_code == 302
    assert Client().post(f"/accounts/blocks/{me.pk}/block/").url.startswith("/accounts/login/")


def test_there_is_a_limit_to_blocks(client, monkeypatch):
    monkeypatch.setattr(blocks, "MAX_BLOCKS", 1)
    as_guest(client)
    for _ in range(2):
        page = client.post(f"/accounts/blocks/{make_member().pk}/block/", follow=True).text
    assert "Unblock one first" in page
    assert Block.objects.count() == 1
