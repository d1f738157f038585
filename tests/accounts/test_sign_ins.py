"""Ending a sign-in closes its sockets, and no others."""

import pytest
from django.core.exceptions import ValidationError

from accounts import identity, moderation
from accounts.models import Token, User
from tests.accounts.visiting import confirm, is_open
from tests.support.cast import make_user
from tests.support.client import PASSWORD, play, start_game

SIGNED_OUT = (4002, "signed out")


async def test_signing_out_closes_that_browsers_sockets_while_play_goes_on_elsewhere(site):
    laptop = await site.browser().sign_up()
    phone = await site.browser().sign_in(laptop.name)
    tabs = [await site.tab(laptop), await site.tab(laptop)]
    not_logged_in_yet = await site.connect(laptop)
    program = await site.login(username=laptop.name, password=PASSWORD)
    player, opponent = await site.tab(phone), await site.login()
    await start_game(player, opponent)

    await laptop.accepted("/accounts/logout/")

    assert [await tab.closed() for tab in tabs] == [SIGNED_OUT] * 2
    assert "not signed in" in (await not_logged_in_yet.try_login())["error"]
    assert (await play(player, opponent, "e2e4"))["san"] == "e4"
    assert await is_open(program)


async def test_signing_in_over_someone_else_closes_their_sockets(site):
    shared, other = await site.browser().sign_up(), await site.browser().sign_up()
    left_open = await site.tab(shared)
    await shared.sign_in(other.name)
    assert await left_open.closed() == SIGNED_OUT


async def test_changing_the_password_closes_all_but_token_sockets(site):
    browser = await site.browser().sign_up()
    other = await site.browser().sign_in(browser.name)
    other_tab = await site.tab(other)
    by_password = await site.login(username=browser.name, password=PASSWORD)
    by_token = await site.login(token=(await browser.new_token())[0])
    new = PASSWORD * 2

    await browser.accepted(
        "/accounts/password/", old_password=PASSWORD, new_password1=new, new_password2=new
    )

    assert await other_tab.closed() == await by_password.closed() == SIGNED_OUT
    assert "not signed in" in await site.refusal(other)
    assert await is_open(by_token)
    assert await is_open(await site.tab(browser))


async def test_revoking_a_token_closes_only_its_sockets(site):
    browser = await site.browser().sign_up()
    kept = await site.login(token=(await browser.new_token())[0])
    secret, revoke = await browser.new_token()
    revoked, tab = await site.login(token=secret), await site.tab(browser)

    await browser.accepted(revoke)

    assert await revoked.closed() == SIGNED_OUT
    assert "not valid" in await site.refusal(token=secret)
    assert await is_open(kept)
    assert await is_open(tab)


@pytest.mark.parametrize(
    ("change", "refusal"),
    [
        (lambda: moderation.ban(User.objects.get(), reason="Rude"), "banned: Rude"),
        (lambda: User.objects.update(password="another"), "has changed"),
        (lambda: User.objects.get().delete(), "has changed"),
        (lambda: Token.objects.get().delete(), "not valid"),
    ],
    ids=["ban", "new password", "deletion", "revocation"],
)
def test_a_change_that_lands_during_a_login_refuses_it(db, change, refusal):
    _token, secret = Token.issue(make_user("Ann"), "bot")
    who = identity.by_token(secret, "")
    change()
    with pytest.raises(ValidationError, match=refusal):
        confirm(who)
