from datetime import timedelta
from ipaddress import ip_network

import pytest
from django.core.exceptions import ValidationError
from django.db.models import F
from django.test import Client

from accounts import identity, throttles
from accounts.addresses import limit_key
from accounts.hashing import BoundedArgon2Hasher
from accounts.models import Budget, Token, User
from tests.support.cast import make_admin, make_user
from tests.support.client import PASSWORD

pytestmark = pytest.mark.django_db

SCHOOL, HOME = "192.0.2.1", "198.51.100.1"
THROTTLED = "Too many attempts"


@pytest.fixture(autouse=True)
def still_time_and_cheap_hashes(monkeypatch):
    """No budget refills by itself, however slowly the test runs."""
    now = throttles.timezone.now()
    monkeypatch.setattr(throttles.timezone, "now", lambda: now)
    monkeypatch.setattr(BoundedArgon2Hasher, "memory_cost", 8)


def let_pass(seconds):
    Budget.objects.update(full_at=F("full_at") - timedelta(seconds=seconds))


def use_up(throttle, leaving=0):
    for _n in range(throttle.burst - leaving):
        throttle.spend()


# Each way in gives its refusal, or "" for none.


def post(path, address, **fields):
    response = Client(REMOTE_ADDR=address).post(path, fields)
    return "" if response.status_code == 302 else str(response.context["form"].errors)


def attempt(function, *arguments):
    try:
        function(*arguments)
    except ValidationError as error:
        return " ".join(error.messages)
    return ""


def by_page(name, password, address):
    return post("/accounts/login/", address, username=name, password=password)


def by_admin(name, password, address):
    return post("/admin/login/", address, username=name, password=password)


def by_socket(name, password, address):
    return attempt(identity.by_password, name, password, address)


LOG_INS = [by_page, by_admin, by_socket]
JOINS = {
    "account by page": lambda name, address: post(
        "/accounts/signup/", address, username=name, password1=PASSWORD, password2=PASSWORD
    ),
    "account by socket": lambda name, address: by_socket(name, PASSWORD, address),
    "guest by page": lambda name, address: post("/accounts/guest/", address, name=name),
    "guest by socket": lambda name, address: attempt(identity.as_new_guest, name, address),
}


def test_a_class_behind_one_address_who_each_mistype_twice_are_never_locked_out():
    for number in range(30):
        name, log_in = f"pupil{number}", [by_page, by_socket][number % 2]
        assert JOINS["account by page"](name, SCHOOL) == ""
        for _mistake in range(2):
            assert THROTTLED not in log_in(name, "mistyped", SCHOOL)
    for number in range(30):
        for _tab_or_reconnection in range(4):
            assert by_socket(f"pupil{number}", PASSWORD, SCHOOL) == ""


@pytest.mark.parametrize("guess", LOG_INS)
def test_ten_wrong_passwords_slow_that_account_from_that_address_for_a_while(guess):
    make_admin("Ann")
    make_admin("Bob")
    for name in ["ann", "ANN"] * 5:
        assert THROTTLED not in guess(name, "wrong", SCHOOL)
    for log_in in LOG_INS:
        assert "Try again in 30 s" in log_in("Ann", PASSWORD, SCHOOL)
    assert guess("Ann", PASSWORD, HOME) == ""
    assert guess("Bob", PASSWORD, SCHOOL) == ""
    let_pass(30)
    assert guess("Ann", PASSWORD, SCHOOL) == ""


@pytest.mark.parametrize("log_in", LOG_INS)
def test_an_address_has_a_budget_of_failures_across_accounts(log_in):
    make_admin("Ann")
    make_admin("Bob")
    use_up(throttles.failed_logins(SCHOOL), leaving=1)
    assert THROTTLED not in log_in("Bob", "wrong", SCHOOL)
    assert THROTTLED in log_in("Ann", PASSWORD, SCHOOL)
    assert log_in("Ann", PASSWORD, HOME) == ""
    let_pass(10)
    assert log_in("Ann", PASSWORD, SCHOOL) == ""


def test_bad_tokens_count_as_failures_but_a_good_one_always_works():
    _token, secret = Token.issue(make_user("Ann"), "bot")
    use_up(throttles.failed_logins(SCHOOL), leaving=1)
    assert "not valid" in attempt(identity.by_token, "guess", SCHOOL)
    assert THROTTLED in attempt(identity.by_token, "guess", SCHOOL)
    assert attempt(identity.by_token, secret, SCHOOL) == ""


def test_the_password_page_is_no_way_round_the_limit():
    client = Client(REMOTE_ADDR=SCHOOL)
    client.force_login(make_user("Ann"))
    use_up(throttles.wrong_passwords(SCHOOL, "Ann"), leaving=1)
    assert THROTTLED not in client.post("/accounts/password/", {"old_password": "wrong"}).text
    assert THROTTLED in client.post("/accounts/password/", {"old_password": PASSWORD}).text


@pytest.mark.parametrize("join", JOINS.values(), ids=JOINS)
def test_an_address_has_a_budget_of_new_users(join):
    use_up(throttles.new_users(SCHOOL), leaving=1)
    assert join("Ann", SCHOOL) == ""
    assert THROTTLED in join("Bob", SCHOOL)
    assert not User.objects.named("Bob").exists()
    assert join("Cat", HOME) == ""
    let_pass(10)
    assert join("Bob", SCHOOL) == ""


def test_a_taken_name_costs_none_of_the_budget():
    make_user("Ann")
    assert "taken" in JOINS["guest by page"]("Ann", SCHOOL)
    assert not Budget.objects.exists()


def test_nothing_is_hashed_for_an_address_that_is_over_its_limits(monkeypatch):
    make_user("Ann")
    use_up(throttles.new_users(SCHOOL))
    use_up(throttles.failed_logins(SCHOOL))
    for method in ("encode", "verify"):
        monkeypatch.setattr(BoundedArgon2Hasher, method, lambda *_: pytest.fail("It hashed"))
    for join in JOINS.values():
        assert THROTTLED in join("Bob", SCHOOL)
    for log_in in LOG_INS:
        assert THROTTLED in log_in("Ann", PASSWORD, SCHOOL)


def test_a_trusted_network_is_exempt_from_all_but_the_limit_on_one_account(settings):
    settings.TRUSTED_NETWORKS = [ip_network("192.0.2.0/24")]
    use_up(throttles.new_users(SCHOOL))
    use_up(throttles.failed_logins(SCHOOL))
    assert JOINS["account by socket"]("Ann", SCHOOL) == ""
    assert by_page("Ann", PASSWORD, SCHOOL) == ""
    use_up(throttles.wrong_passwords(SCHOOL, "Ann"))
    assert THROTTLED in by_page("Ann", PASSWORD, SCHOOL)
    assert by_page("Ann", PASSWORD, "192.0.2.2") == ""


def test_an_ipv6_subscriber_is_one_address():
    make_user("Ann")
    for number in range(1, 11):
        by_socket("Ann", "wrong", f"2001:db8:0:1::{number}")
    assert THROTTLED in by_socket("Ann", PASSWORD, "2001:db8:0:1:ffff::1")
    assert by_socket("Ann", PASSWORD, "2001:db8:0:2::1") == ""


def test_an_ipv4_address_on_an_ipv6_socket_is_itself():
    assert limit_key(f"::ffff:{SCHOOL}") == SCHOOL


def test_budgets_are_forgotten_once_they_are_full_again():
    throttles.failed_logins(SCHOOL).spend()
    throttles.wrong_passwords(SCHOOL, "Ann").spend()
    let_pass(11)
    throttles.forget_full_budgets()
    assert Budget.objects.count() == 1
