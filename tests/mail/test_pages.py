from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone

from accounts import keys, moderation
from accounts.mail import postman
from accounts.models import Key, Letter, Link, Policy, Subscription, Token, User
from tests.mail.test_outbox import together
from tests.support.cast import make_user
from tests.support.client import PASSWORD
from tests.support.mailbox import link_in

SIGN_IN, RESET, ADDRESS = "/accounts/login/link/", "/accounts/password/reset/", "/accounts/email/"
SUBSCRIBE = "/accounts/subscribe/"
NEW = {"new_password1": "rook-lifts-late-9", "new_password2": "rook-lifts-late-9"}


@pytest.fixture
def link(client, deliver):
    """Fills in a page's form, and returns the link that is mailed."""

    def link(page, email="ann@example.org"):
        assert client.post(page, {"email": email, "password": PASSWORD}).status_code == 302
        [mail] = deliver()
        assert mail.recipients == [email]
        return link_in(mail)

    return link


def email_of(user):
    return User.objects.get(pk=user.pk).email


@pytest.mark.parametrize("page", [SIGN_IN, RESET, ADDRESS, SUBSCRIBE])
def test_without_a_mail_server_the_pages_say_so(ann, client, page):
    client.force_login(ann)
    assert "unavailable" in client.get(page).text
    assert "unavailable" in client.post(page, {"email": ann.email, "password": PASSWORD}).text
    assert not Letter.objects.exists()


@pytest.mark.parametrize("page", [SIGN_IN, RESET, ADDRESS, SUBSCRIBE])
def test_a_pupil_asks_for_no_mail(pupil, client, mailbox, page):
    client.force_login(pupil)
    assert client.post(page, {"email": "home@example.org"}).status_code == 403
    assert not Letter.objects.exists()


@pytest.mark.parametrize("page", [SIGN_IN, RESET])
def test_the_answer_is_the_same_for_any_address(ann, client, mailbox, page):
    def answers(email):
        responses = [client.post(page, {"email": email}) for _n in range(6)]
        return [(each.get("Location"), "5 an hour" in each.text) for each in responses]

    expected = [("/accounts/email/sent/", False)] * 5 + [(None, True)]
    assert answers(ann.email) == answers("nobody@example.org") == expected


def test_a_link_signs_in_once_and_only_by_posting(ann, client, link):
    Policy(members_only=True).save()
    url = link(SIGN_IN)
    for _scanner in range(2):
        page = client.get(url)
        assert '<form method="post">' in page.text
        assert "no-store" in page["Cache-Control"]
    assert get_user(client).is_anonymous
    assert Client(enforce_csrf_checks=True).post(url).status_code == 403
    client.post(url)
    assert get_user(client) == ann
    assert Client().post(url).status_code == 410


def test_of_many_who_post_a_link_at_once_one_is_signed_in(transactional_db, ann, link):
    url = link(SIGN_IN)
    assert together([lambda: Client().post(url).status_code] * 4).count(302) == 1


def new_password(user):
    user.set_password("another-one-entirely")
    user.save()


@pytest.mark.parametrize(
    "change",
    [
        lambda user: Link.objects.update(expires_at=timezone.now()),
        lambda user: User.objects.update(email="new@example.org"),
        new_password,
    ],
    ids=["expired", "new address", "new password"],
)
@pytest.mark.parametrize("page", [SIGN_IN, RESET])
def test_what_voids_a_link(ann, client, link, page, change):
    url = link(page)
    change(ann)
    assert client.post(url, NEW).status_code == 410
    assert get_user(client).is_anonymous


@pytest.mark.parametrize("page", [SIGN_IN, RESET])
def test_a_link_does_not_get_round_a_ban(ann, client, link, page):
    url = link(page)
    moderation.ban(ann, reason="Spam")
    assert "You are banned: Spam" in client.post(url, NEW).text
    ann.refresh_from_db()
    assert (ann.is_active, ann.check_password(PASSWORD)) == (False, True)


def test_a_reset_replaces_every_way_in(ann, client, link):
    thief = Client()
    thief.force_login(ann)
    Token.issue(ann, "stolen")
    old_key = keys.for_browser(ann)
    spare, url = link(SIGN_IN), link(RESET)
    assert "too short" in client.post(url, dict.fromkeys(NEW, "abc")).text  # and not spent
    client.post(url, NEW)
    assert get_user(client).check_password(NEW["new_password1"])
    assert get_user(thief).is_anonymous
    assert not Token.objects.exists()
    assert not Key.objects.filter(pub=bytes(old_key.verify_key).hex()).exists()
    assert [thief.post(each, NEW).status_code for each in (spare, url)] == [410, 410]


def test_an_address_counts_once_its_owner_confirms_it(ann, client, link, deliver):
    client.force_login(ann)
    assert "not your password" in client.post(ADDRESS, {"email": "a@b.org", "password": "x"}).text
    mistyped, url = link(ADDRESS, "nwe@example.org"), link(ADDRESS, "new@example.org")
    assert client.post(mistyped).status_code == 410
    assert Client().post(url)["Location"].startswith("/accounts/login/")
    assert email_of(ann) == "ann@example.org"
    client.post(url)
    assert email_of(ann) == "new@example.org"
    [notice] = deliver()
    assert notice.recipients == ["ann@example.org"]
    assert "new@" not in notice.get_content()


def test_only_its_mailbox_learns_that_an_address_is_taken(ann, client, link):
    bob = make_user("Bob")
    client.force_login(bob)
    assert link(ADDRESS, ann.email).endswith(SIGN_IN)
    assert "A link is on its way to ann@example.org" in client.get("/accounts/").text
    url = link(ADDRESS, "both@example.org")
    User.objects.filter(pk=ann.pk).update(email="both@example.org")
    assert "Another account" in client.post(url).text
    assert email_of(bob) == ""


def test_an_account_with_no_password_sets_one_before_giving_up_its_address(db, client, mailbox):
    user = User.objects.create_user("Ann", email="ann@example.org")
    client.force_login(user)
    assert "Set a password first" in client.post("/accounts/email/remove/").text
    client.post("/accounts/password/set/", NEW)
    assert client.post("/accounts/password/set/", NEW)["Location"] == "/accounts/password/"
    client.post("/accounts/email/remove/", {"password": NEW["new_password1"]})
    assert get_user(client).email == ""


def test_a_subscription_is_confirmed_paused_and_ended_in_one_click(ann, client, deliver):
    client.force_login(ann)
    client.post(SUBSCRIBE, {"email": "daily@example.org"})
    [mail] = deliver()
    Client().get(link_in(mail))
    assert Subscription.objects.get().state == "pending"
    assert "You are subscribed" in Client().post(link_in(mail)).text
    client.post("/accounts/subscription/", {"daily": "off"})
    assert Subscription.objects.values_list("state", "daily").get() == ("active", False)

    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    way_out = mail["List-Unsubscribe"].strip().removeprefix("<").removesuffix(">")
    assert way_out in mail.get_content()
    assert f"<{way_out}>".encode() in mail.raw  # neither folded nor encoded
    provider = Client(enforce_csrf_checks=True)
    assert '<form method="post">' in provider.get(way_out).text
    assert provider.post(way_out.replace(".", ".x")).status_code == 404
    assert Subscription.objects.exists()
    for _repeat in range(2):
        assert provider.post(way_out, {"List-Unsubscribe": "One-Click"}).status_code == 200
    assert not Subscription.objects.exists()


def test_one_address_cannot_confirm_for_another(ann, client, link):
    client.force_login(ann)
    own = link(SUBSCRIBE)
    client.post(SUBSCRIBE, {"email": "victim@example.org"})
    assert client.post(own).status_code == 410
    assert Subscription.objects.get().state == "pending"
    Subscription.objects.update(asked_at=timezone.now() - timedelta(days=4))
    postman.tidy()
    assert not Subscription.objects.exists()
