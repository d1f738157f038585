import asyncio
from hashlib import sha256

import pytest

from tests.support.client import PASSWORD, fresh_name, start_game


async def test_an_unknown_name_and_a_password_register_an_account(site):
    name = fresh_name("Ann")
    result = await (await site.connect()).try_login(username=name, password=PASSWORD)
    assert (result["error"], result["token"], result["user"]["guest"]) == (None, None, False)
    browser = await site.browser().sign_in(name)
    assert (await site.tab(browser)).name == name


async def test_the_classic_clients_digest_is_a_good_password(site):
    name, password = fresh_name(), sha256(b"a").hexdigest()
    for _visit in range(2):
        assert (await site.login(username=name, password=password)).name == name


async def test_a_name_in_another_case_is_the_same_account(site):
    name = (await site.login(username=fresh_name("Ann"), password=PASSWORD)).name
    extended = await site.login(username=name.upper(), password=PASSWORD, extended=True)
    classic = await site.login(username=name.upper(), password=PASSWORD)
    assert (extended.name, classic.name) == (name, name.upper())


async def test_a_weak_password_registers_nothing(site):
    name = fresh_name()
    assert "too short" in await site.refusal(username=name, password="e4")
    assert (await site.login(username=name, password=PASSWORD)).name == name


@pytest.mark.parametrize("password", [None, PASSWORD])
@pytest.mark.parametrize("name", ["", "ann lee", "ann\0", "a" * 33])
async def test_a_bad_name_is_told_the_rule(site, name, password):
    assert "1 to 32 letters" in await site.refusal(username=name, password=password)


async def test_five_wrong_passwords_close_a_socket_and_ten_slow_the_account(site):
    name = (await site.browser().sign_up()).name
    for _socket in range(2):
        client = await site.connect()
        for _guess in range(5):
            assert "password" in (await client.try_login(username=name, password="no"))["error"]
        assert await client.closed() == (1008, "too many failed logins")
    assert "Too many attempts" in await site.refusal(username=name, password=PASSWORD)
    site.server.sql("UPDATE accounts_budget SET full_at = datetime(full_at, '-30 seconds')")
    await site.login(username=name, password=PASSWORD)


@pytest.mark.parametrize(("second_password", "admitted"), [(PASSWORD, 2), (PASSWORD * 2, 1)])
async def test_two_sockets_registering_one_name_make_one_account(site, second_password, admitted):
    name = fresh_name()
    first, second = await site.connect(), await site.connect()
    results = await asyncio.gather(
        first.try_login(username=name, password=PASSWORD),
        second.try_login(username=name.upper(), password=second_password),
    )
    errors = [result["error"] for result in results if result["error"]]
    assert len(errors) == 2 - admitted
    assert all("taken" in error for error in errors)
    assert site.server.sql("SELECT count(*) FROM accounts_user WHERE name LIKE ?", name) == [(1,)]


async def test_a_token_logs_in_its_holder_and_is_marked_as_used(site):
    browser = await site.browser().sign_up()
    secret, _revoke = await browser.new_token()
    assert (await site.login(token=secret)).name == browser.name
    assert "Last used" in (await browser.get("/accounts/tokens/")).text


@pytest.mark.parametrize("token", ["guess", "\0"])
async def test_an_unknown_token_is_refused(site, token):
    assert "not valid" in await site.refusal(token=token)


async def test_no_credentials_and_no_cookie_are_refused(site):
    assert "not signed in" in await site.refusal()


@pytest.mark.parametrize("origin", [None, "http://127.0.0.1:1", "http://elsewhere.example"])
async def test_a_cookie_counts_only_from_our_own_pages(site, origin):
    client = await site.connect(await site.browser().sign_up(), origin=origin)
    assert "not signed in" in (await client.try_login())["error"]


async def test_a_watcher_is_nobody(site):
    result = await (await site.connect()).try_login(watchOnly=True)
    assert result == {"error": None, "user": None, "token": None}


# Guests


async def test_a_guest_comes_back_with_their_token(site):
    guest = await site.login()
    await site.leave(guest)
    user = (await (await site.connect()).try_login(token=guest.token))["user"]
    assert (user["username"], user["guest"]) == (guest.name, True)


async def test_a_guest_cannot_have_an_accounts_name(site):
    name = (await site.browser().sign_up()).name
    assert "taken" in await site.refusal(username=name.upper())


async def test_a_guest_holds_their_name_only_while_online(site):
    browser, name = site.browser(), fresh_name()
    await browser.accepted("/accounts/guest/", name=name)
    tab = await site.tab(browser)
    assert "taken" in await site.refusal(username=name.upper())
    assert "taken" in await site.refusal(username=name, password=PASSWORD)
    assert "taken" in (await site.browser().submit("/accounts/guest/", name=name)).text
    await site.leave(tab)
    assert (await site.login(username=name)).name == name


async def test_a_guest_in_a_live_game_holds_their_name_while_away(site):
    guest, opponent = await site.login(), await site.login()
    await start_game(guest, opponent)
    await site.leave(guest)
    assert "taken" in await site.refusal(username=guest.name)
    await opponent.send("ResignC2S")
    await opponent.until("GameEndedS2C")
    assert (await site.login(username=guest.name)).token != guest.token


@pytest.mark.parametrize("password", [None, PASSWORD], ids=["by a guest", "by an account"])
async def test_a_returning_guest_whose_name_was_taken_gets_a_numbered_one(site, password):
    guest = await site.login(username=fresh_name("gus") + "x")
    await site.leave(guest)
    await site.login(username=guest.name, password=password)
    assert (await site.login(token=guest.token)).name == f"{guest.name}2"


async def test_a_returning_guest_has_their_name_back_once_its_taker_has_left(site):
    guest = await site.login()
    await site.leave(guest)
    await site.leave(await site.login(username=guest.name))
    assert (await site.login(token=guest.token)).name == guest.name
