import asyncio
import threading

import pytest
from django.conf import settings
from django.db import connection

from accounts import moderation
from accounts.models import LastAddress, Token, User
from games.live import admission
from games.models import Presence
from tests.support.cast import make_user
from tests.support.client import fresh_name
from tests.support.site import HOST


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    monkeypatch.setattr(admission, "IDENTIFYING_S", 60)


async def together(site, logins, meanwhile=lambda: None):
    """Behind a first login, which has a batch to itself."""
    free = threading.Event()
    busy = site.worker.writer.run(free.wait)
    tasks = []
    for login in [site.extended(), *logins]:
        tasks.append(asyncio.ensure_future(login))
        for _turn in range(20):
            await asyncio.sleep(0)
    meanwhile()
    free.set()
    return (await asyncio.gather(busy, *tasks, return_exceptions=True))[2:]


def tokens(count):
    return [Token.issue(make_user(fresh_name()), "bot") for _n in range(count)]


def by_token(site, secret):
    return site.connect().try_login(token=secret, extended=True)


async def test_a_crowd_logs_in_by_one_transaction(site):
    secrets, queries = [secret for _token, secret in await site.database(tokens, 20)], []

    def note(execute, sql, *rest):
        queries.append(sql)
        return execute(sql, *rest)

    await site.database(lambda: connection.execute_wrappers.append(note))
    results = await together(site, [by_token(site, secret) for secret in secrets])

    assert [result["error"] for result in results] == [None] * 20
    assert sum("accounts_lastaddress" in sql for sql in queries) == 2
    assert len(queries) < 20 + 50
    assert await site.database(LastAddress.objects.count) == 21


async def test_each_in_a_crowd_gets_their_own_answer_and_notes(site):
    (ann, anns), (bob, bobs), (cat, cats) = await site.database(tokens, 3)
    await site.database(lambda: moderation.ban(bob.user, reason="Rude"))
    await site.database(lambda: moderation.warn(cat.user, reason="Be kind"))
    clients = [site.connect() for _n in range(5)]
    secrets = [anns, bobs, "nonsense", cats, anns]

    logins = [c.try_login(token=s, extended=True) for c, s in zip(clients, secrets, strict=True)]
    first, banned, unknown, warned, again = await together(site, logins)

    assert first["user"]["username"] == again["user"]["username"] == ann.user.name
    assert banned["error"] == "You are banned: Rude"
    assert unknown["error"] == "That token is not valid."
    assert warned["user"]["username"] == cat.user.name
    assert "Be kind" in (await clients[3].until("NoticeS2C"))["message"]
    assert "NoticeS2C" not in dict(await clients[0].drain())
    assert await site.database(Presence.objects.count) == 4


async def test_of_two_guests_who_want_one_name_the_first_has_it(site):
    logins = [site.connect().try_login(username="Gus", extended=True) for _n in range(2)]
    first, second = await together(site, logins)
    assert first["user"]["username"] == "Gus"
    assert "taken" in second["error"]


async def test_of_two_hellos_with_one_key_the_later_stays(site):
    earlier = await site.gammon()
    later = (await site.gammon(earlier.key)).take_over(earlier)
    await together(site, [earlier.send("hello", **earlier.greeting()), later.hello()])
    await site.worker.poll_news()
    await earlier.until("superseded")
    assert "superseded" not in [message["t"] for message in await later.drain()]


async def test_a_login_that_is_given_up_in_the_queue_leaves_no_ghost(site):
    [(token, secret)] = await site.database(tokens, 1)
    client = site.connect()
    login = client.send("LoginC2S", token=secret)
    await together(site, [login], client.socket._task.cancel)
    await site.extended()
    assert not await site.database(Presence.objects.filter(user=token.user).exists)
    assert await site.database(User.objects.count) == 3


async def test_a_guest_who_comes_back_first_keeps_their_name_from_a_newcomer(site):
    gus = await site.extended(username="Gus")
    await gus.close()
    newcomer = site.connect().try_login(username="Gus", extended=True)
    back, new = await together(site, [by_token(site, gus.token), newcomer])
    assert back["user"]["username"] == "Gus"
    assert "taken" in new["error"]


async def test_a_garbled_cookie_spoils_no_other_login(site):
    [(_token, anns), (_token, bobs)] = await site.database(tokens, 2)
    odd = site.connect()
    # PostgreSQL takes no NUL.
    cookie = settings.SESSION_COOKIE_NAME.encode() + rb'="garbled\000"'
    odd.socket.scope["headers"] += [(b"origin", f"http://{HOST}".encode()), (b"cookie", cookie)]
    logins = [by_token(site, anns), odd.try_login(extended=True), by_token(site, bobs)]
    ann, refused, bob = await together(site, logins)
    assert ann["error"] is bob["error"] is None
    assert refused["error"] == "You are not signed in. Give a username or a token."
