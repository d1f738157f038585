"""The account messages, with the real server commands and a real SMTP server."""

import asyncio
import json
import re
import socket
from base64 import urlsafe_b64encode
from contextlib import AsyncExitStack

import pytest
from aiosmtpd.smtp import AuthResult
from nacl.signing import SigningKey

from tests.accounts.visiting import Site
from tests.mail.test_erasing import unzip
from tests.support.client import fresh_name
from tests.support.gammon_client import GammonClient, start_match
from tests.support.mailbox import Mailbox, link_in
from tests.support.server import Server

SMTP_PASSWORD = "s3cret-for-smtp"
NOT_SUBSCRIBED = {"subscribed": False, "state": None, "daily": False, "email": None}

pytestmark = pytest.mark.filterwarnings("ignore:.*(AUTH|login_data)")


@pytest.fixture(scope="module")
def post():
    def authenticator(server, session, envelope, mechanism, given):
        return AuthResult(success=given.password == SMTP_PASSWORD.encode(), handled=False)

    with Mailbox(authenticator=authenticator, auth_required=True, auth_require_tls=False) as post:
        yield post


@pytest.fixture(scope="module")
def server(post, tmp_path_factory):
    url = post.url.replace("//", f"//club%40example.org:{SMTP_PASSWORD}@")
    with Server(tmp_path_factory.mktemp("mail"), EMAIL_URL=url) as server:
        yield server
    assert SMTP_PASSWORD not in server.log


class Club(Site):
    async def stranger(self, key=None, **options):
        client = await GammonClient.connect(self.server.gammon_url, key, **options)
        self._stack.push_async_callback(client.close)
        return client

    async def player(self, key=None):
        return await (await self.stranger(key)).hello()

    async def follow(self, mail, **fields):
        """Opens the mail's link in a new browser, and submits its form."""
        browser = self.browser()
        assert (await browser.get(link_in(mail))).status_code == 200
        browser.answer = await browser.submit(link_in(mail), **fields)
        return browser

    async def member(self, post):
        player, email = await self.player(), fresh_address()
        await ask(player, "register", "account", **registration(player, email))
        player.browser = await self.follow(await post.next_to(email))
        player.email = email
        return player


@pytest.fixture
async def club(server):
    async with AsyncExitStack() as stack:
        yield Club(server, stack)


def fresh_address():
    return f"{fresh_name()}@example.org"


def jwk_of(key):
    x, d = (urlsafe_b64encode(bytes(half)).decode().rstrip("=") for half in (key.verify_key, key))
    return {"kty": "OKP", "crv": "Ed25519", "x": x, "d": d}


def registration(player, email):
    return {"username": player.name, "email": email, "jwk": jwk_of(player.key) | {"ext": True}}


async def ask(player, t, answer=None, **fields):
    await player.send(t, **fields)
    reply = await player.expect(answer or t)
    return {name: value for name, value in reply.items() if name != "t"}


async def all_sent(server):
    async with asyncio.timeout(30):
        while server.sql("SELECT 1 FROM accounts_letter"):  # noqa: ASYNC110
            await asyncio.sleep(0.05)


async def test_a_guest_registers_and_keeps_their_key(club, server, post):
    player = await club.player()
    guest = {"registered": False, "username": None, "email": None, "canRegister": True}
    assert await ask(player, "account") == guest
    sent = await ask(player, "register", "account", **registration(player, "Gus@Example.org"))
    assert sent == guest | {"justSent": True}
    mail = await post.next_to("gus@example.org")
    assert mail["From"] == "chesssite <club@example.org>"
    assert await ask(player, "account") == guest

    browser = await club.follow(mail)
    assert await ask(player, "account") == {
        "registered": True,
        "username": player.name,
        "email": "g***@example.org",
        "canRegister": False,
    }
    jwk = jwk_of(player.key)
    assert (await browser.submit("/accounts/key/")).json() == {"pub": player.pub, "jwk": jwk}
    assert "Set a password" in (await browser.get("/accounts/")).text
    assert (await browser.submit(link_in(mail))).status_code == 410
    stored = b"".join(path.read_bytes() for path in server.data_dir.glob("*.sqlite3*"))
    secrets = [jwk["d"], bytes(player.key).hex(), link_in(mail).split("/")[-2]]
    assert not any(each.encode() in stored or each in server.log for each in secrets)
    assert bytes(player.key) not in stored


async def test_registering_a_taken_address_looks_the_same_and_signs_its_owner_in(club, post):
    owner, first, second = await club.member(post), await club.player(), await club.player()
    taken = await ask(first, "register", "account", **registration(first, owner.email))
    assert taken == await ask(second, "register", "account", **registration(second, "a@b.org"))
    browser = await club.follow(await post.next_to(owner.email))
    assert (await browser.submit("/accounts/key/")).json()["pub"] == owner.pub
    assert not (await ask(first, "account"))["registered"]


async def test_a_name_and_the_policy_are_checked_again_at_confirmation(club, server, post):
    player, email = await club.player(), fresh_address()
    await ask(player, "register", "account", **registration(player, email))
    mail = await post.next_to(email)
    await (await club.connect()).login(username=player.name, password="knight-takes-pawn-7")
    assert "Choose another" in (await club.follow(mail)).answer.text
    server.sql(
        "INSERT INTO accounts_policy (id, site_name, registration, invite_code, guests, chat, "
        "members_only) VALUES (1, 'chesssite', 'closed', '', 1, 1, 0)"
    )
    try:
        assert "not taking" in (await club.follow(mail, username="Second")).answer.text
        assert "not taking" in await player.refusal("register", **registration(player, email))
        assert not (await ask(player, "account"))["canRegister"]
        server.sql("UPDATE accounts_policy SET registration = 'code', invite_code = 'rook'")
        other = registration(player, email) | {"username": "Third"}
        for code in ("", "pawn", "\ud800"):
            assert re.search(
                "invite code|bad", await player.refusal("register", **other, code=code)
            )
        await ask(player, "register", "account", **other, code="rook")
    finally:
        server.sql("DELETE FROM accounts_policy")
    await club.follow(mail, username="Second")
    assert (await ask(player, "account"))["username"] == "Second"


async def test_what_register_refuses(club, server, post):
    player, keyless, member = await club.player(), await club.stranger(), await club.member(post)
    await keyless.hello(pub=None)
    good, jwk = registration(player, "never@example.org"), jwk_of(player.key)
    other = jwk_of(SigningKey.generate())
    bad_keys = [None, [], "d", {}, other, jwk | {"d": other["d"]}, jwk | {"x": other["x"]}]
    bad_keys += [jwk | {"d": d} for d in (7, "", "é", "\ud800", None)] + [jwk | {"crv": "X25519"}]
    for bad in bad_keys:
        assert "private half" in await player.refusal("register", **good | {"jwk": bad})
    for change, why in [
        ({"username": "two words"}, "A name is"),
        ({"username": member.name.upper()}, "taken"),
        ({"username": 7}, "bad register"),
        ({"email": "never@example.org\r\nBcc: eve@example.org"}, "not an e-mail address"),
    ]:
        assert why in await player.refusal("register", **good | change)
    assert "verified key" in await keyless.refusal("register", **good)
    assert "already" in await member.refusal("register", **registration(member, "a@example.org"))
    assert not server.sql("SELECT 1 FROM accounts_letter WHERE email LIKE 'never%'")


async def test_staff_and_pupils_neither_register_nor_delete(club, server, post):
    staff, pupil = await club.member(post), await club.member(post)
    server.sql("UPDATE accounts_user SET is_staff = 1 WHERE name = ?", staff.name)
    server.sql(
        "INSERT INTO accounts_classroom (id, name, open_to_site, chat) VALUES (1, 'c', 0, 0)"
    )
    server.sql(
        "INSERT INTO accounts_pupil (user_id, classroom_id, real_name, listed_as) "
        "VALUES (?, 1, '', '')",
        club.user_id(pupil.name),
    )
    for player in (staff, pupil):
        assert "Staff and pupil" in await player.refusal(
            "register", **registration(player, "a@b.c")
        )
        assert "Staff and" in await player.refusal("delete-account", confirm="delete my account")
    assert "Pupils" in await pupil.refusal("subscribe", email="home@example.org")


async def test_login_link_has_one_answer_and_the_quota_is_shared(club, server, post):
    member, asker = await club.member(post), await club.player()
    anybody = await club.stranger()
    for email in ("nobody@example.org", "nonsense", None, *[member.email.upper()] * 6):
        assert await ask(anybody, "login-link", "login-sent", email=email) == {}
    await all_sent(server)
    assert sum(mail.recipients == [member.email] for mail in post.mails) == 4  # and `register`
    assert not any("nobody@example.org" in mail.recipients for mail in post.mails)

    for _n in range(5):
        await ask(asker, "login-link", "login-sent", email=fresh_address())
    assert "5 an hour" in await asker.refusal("subscribe", email=fresh_address())
    assert "5 an hour" in await asker.refusal("register", **registration(asker, fresh_address()))


async def test_a_link_leads_to_where_the_server_listens_whatever_the_host(club, server, post):
    member, browser = await club.member(post), club.browser()
    browser.headers["Host"] = f"other.localhost:{server.port}"
    await browser.accepted("/accounts/password/reset/", email=member.email)
    mail = await post.next_to(member.email)
    assert link_in(mail).startswith(f"{server.url}/link/")
    await club.follow(mail, new_password1="rook-lifts-late-9", new_password2="rook-lifts-late-9")
    assert (await member.closed())[0] == 4002
    assert not (await ask(await club.player(member.key), "account"))["registered"]


async def test_subscribing(club, post):
    player = await club.player()
    none = {"available": True, "provider": "smtp", "hour": 7} | NOT_SUBSCRIBED
    pending = none | {"state": "pending", "daily": True, "email": "d***@example.org"}
    active = pending | {"subscribed": True, "state": "active"}
    assert await ask(player, "email-status") == none
    assert "no subscription" in await player.refusal("email-prefs", daily=True)
    sent = await ask(player, "subscribe", "email-status", email="daily@example.org")
    assert sent == pending | {"justSent": True}
    assert await ask(player, "email-prefs", "email-status", daily=True) == pending
    await club.follow(await post.next_to("daily@example.org"))
    assert await ask(player, "email-status") == active
    assert await ask(player, "email-prefs", "email-status", daily=False) == active | {
        "daily": False
    }
    for nonsense in ({}, {"daily": "no"}, {"forget": False}):
        await player.refusal("email-prefs", **nonsense)
    assert await ask(player, "email-prefs", "email-status", forget=True) == none


async def test_deleting_in_mid_match_leaves_the_opponent_a_record(club, server, post):
    leaver, stayer = await club.member(post), await club.member(post)
    tab = await club.tab(leaver.browser)
    await start_match(leaver, stayer)
    for wrong in ({}, {"confirm": True}, {"confirm": "yes"}):
        assert "confirm" in await leaver.refusal("delete-account", **wrong)
    await leaver.send("delete-account", confirm="delete my account")
    assert "public key" in (await leaver.until("account-deleted"))["note"]
    assert (await tab.closed())[0] == 4002
    assert not (await ask(leaver, "account"))["registered"]

    ending = await stayer.until("record")
    assert ending["record"]["result"]["winner"] == stayer.seat
    assert ending["rating"]["you"]["after"] > 1500
    async with stayer.browser.stream("GET", "/accounts/download/") as download:
        files = unzip(await download.aread())
    assert json.loads(files[f"backgammon/{stayer.match_id}.json"]) == ending["record"]
    assert not any(re.search(rf"\b{leaver.name}\b", text) for text in files.values())


async def test_mail_outlasts_a_hanging_mail_server_and_a_restart(tmp_path):
    post = Mailbox()
    hanging = socket.create_server(("127.0.0.1", post.port))
    site = {"CHESSSITE_URL": "http://127.0.0.1:9", "CHESSSITE_EMAIL_FROM": "Šach <c@example.org>"}
    with hanging, Server(tmp_path, "serve", EMAIL_URL=post.url, **site) as server:
        async with AsyncExitStack() as stack:
            player = await Club(server, stack).player()
            await ask(player, "subscribe", "email-status", email="patient@example.org")
            hanging.settimeout(30)
            stack.enter_context((await asyncio.to_thread(hanging.accept))[0])
            assert (await ask(player, "email-status"))["state"] == "pending"
            assert await asyncio.to_thread(server.stop) == 0
        hanging.close()
        with post:
            server.start()
            mail = await post.next_to("patient@example.org")
            await all_sent(server)
        assert link_in(mail).startswith("http://127.0.0.1:9/link/")
        assert (mail["From"], post.mails) == ("Šach <c@example.org>", [])


async def test_without_a_mail_server_the_messages_say_so(site):
    player = await site.gammon_player()
    assert not (await ask(player, "account"))["canRegister"]
    status = await ask(player, "email-status")
    assert (status["available"], status["provider"]) == (False, None)
    for t in ("register", "login-link", "subscribe"):
        assert "unavailable" in await player.refusal(t, **registration(player, "a@example.org"))
