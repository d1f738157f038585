import logging
import re
import socket
import sqlite3
from contextlib import closing
from datetime import timedelta

import httpx
import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone
from redis import Redis

from accounts import moderation
from chesssite import logs
from chesssite.monitoring import people
from tests.chesssite.test_metrics import TOKEN, logged, shows
from tests.chesssite.wire import fetch, join_as_guest
from tests.support import services
from tests.support.cast import make_user
from tests.support.client import PASSWORD
from tests.support.server import Server

KEY = "the-key-of-this-site"
SERVICE_PASSWORD = "hunter2hunter2"


def record(message, *arguments, error=None, line=1):
    exc_info = error and (type(error), error, None)
    return logging.LogRecord("games", logging.INFO, "file.py", line, message, arguments, exc_info)


@pytest.mark.parametrize("line_break", ["\n", "\r", "\x85", "\u2028", "\x1b[1G"])
def test_nobodys_text_can_begin_a_line(line_break):
    text = f"anna{line_break}2027-01-01 ERROR forged"
    entry = logs.SafeFormatter([]).format(record("%s came", text, error=ValueError(text)))
    first, *others = entry.splitlines()
    assert first.endswith("forged came")
    assert all(line.startswith("  | ") and line.isprintable() for line in others)
    assert first.isprintable()


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("signing with {}.", KEY),
        ("Internal Server Error: /setup/{}/", "abc"),
        ("cannot reach redis://:{}@127.0.0.1", "p@ss"),
        ("token '{}'", "aB3_-" * 8 + "xyz"),
        ("session {} is gone", "a1" * 16),
        ("duplicate key\nDETAIL:  Key (x)=({}) exists", "private"),
        ("hash {}", "argon2$argon2id$v=19$m=1,t=2,p=8$c2FsdA$aGFzaA"),
    ],
)
def test_a_secret_is_hidden_in_a_message_and_in_a_traceback(text, secret):
    text = text.format(secret)
    entry = logs.SafeFormatter([KEY, ""]).format(record("%s", text, error=OSError(text)))
    assert secret not in entry
    assert entry.count(logs.HIDDEN) == 2


def test_a_flood_is_cut_short_and_counted(monkeypatch):
    limit, formatter = logs.FloodLimit(), logs.SafeFormatter([])
    monkeypatch.setattr(logs, "monotonic", lambda: 0)
    assert sum(limit.filter(record("refused %d", n)) for n in range(1000)) == 10
    assert limit.filter(record("something else", line=2))
    monkeypatch.setattr(logs, "monotonic", lambda: 60)
    assert limit.filter(later := record("refused"))
    assert formatter.format(later).endswith("refused (990 like this were left out)")


def test_every_kick_and_ban_is_logged(db, caplog):
    people.listen()
    anna, boris = make_user("anna"), make_user("boris")
    moderation.kick(anna, by=boris, reason="Quiet")
    moderation.ban(anna, reason="Cheating")
    assert caplog.messages == ["anna was kicked by boris: 'Quiet'", "anna is banned: 'Cheating'"]
    limit = logs.FloodLimit()
    assert all(limit.filter(each) for each in caplog.records * 20)


async def test_a_bad_day_is_told_without_its_secrets(new_server, connect):
    with services.redis() as url, Redis.from_url(url) as redis:
        redis.config_set("requirepass", "not the site's")
        server = new_server(
            "serve",
            REDIS_URL=url.replace("//", f"//:{SERVICE_PASSWORD}@"),
            CHESSSITE_SECRET_KEY=KEY,
            CHESSSITE_METRICS_TOKEN=TOKEN,
        )
        server.start()
        try:
            await logged(server, "Redis is away")
            redis.config_set("requirepass", SERVICE_PASSWORD)
            await logged(server, "Redis is back")

            session = join_as_guest(server).cookies["sessionid"]
            guest = await (await connect(server)).login(extended=True)
            await (await connect(server)).login(username="anna", password=PASSWORD)
            stranger = await connect(server)
            await stranger.try_login(username="anna", password=f"{PASSWORD}?")
            await stranger.try_login(token=f"{guest.token}?")
            form = {"username": PASSWORD, "password": PASSWORD, "csrfmiddlewaretoken": "x" * 32}
            cookies = {"csrftoken": "x" * 32}
            async with httpx.AsyncClient(trust_env=False, cookies=cookies) as browser:
                await browser.post(f"{server.url}/accounts/login/", data=form)
            server.manage("kick", guest.name)
            await logged(server, f"{guest.name}: kicked")

            link = re.search(r"/setup/(\S+)/", server.log)
            server.sql("ALTER TABLE accounts_user RENAME TO away")
            assert fetch(server, link[0]).is_server_error
            assert fetch(server, "/", {"Cookie": f"sessionid={session}"}).is_server_error
            for credentials in [{"token": guest.token}, {"username": "anna", "password": PASSWORD}]:
                await (client := await connect(server)).send("LoginC2S", **credentials)
                await client.closed()
            server.sql("ALTER TABLE away RENAME TO accounts_user")

            with closing(sqlite3.connect(server.data_dir / "chesssite.sqlite3", timeout=30)) as hog:
                hog.execute("BEGIN IMMEDIATE")
                await logged(server, "not taking writes")
                found = await shows(server, workers_ready=0)
                assert min(found["database_failures_total"], found["redis_failures_total"]) > 0
            await logged(server, "The database is back")
            await logged(server, "An outage of")
        finally:
            server.stop()

    log = server.log.replace(link[0], "", 1)  # where it is meant to be shown
    assert re.search(r"Worker \d+ started on SQLite, with Redis(?s:.*)Worker \d+ stopped", log)
    assert log.count("Refused a login from 127.0.0.1") == 2
    assert log.count("Refused a sign-in from 127.0.0.1") == 1
    assert f"/setup/{logs.HIDDEN}/" in log
    for secret in (KEY, TOKEN, SERVICE_PASSWORD, PASSWORD, guest.token, session, link[1]):
        assert secret not in log


@pytest.mark.parametrize(
    ("variable", "url", "cause"),
    [
        ("DATABASE_URL", "postgres://chess:{password}@127.0.0.1:{port}/chess", "cannot be opened"),
        ("DATABASE_URL", "postgres://chess:{password}/x@127.0.0.1:{port}/chess", "percent-encode"),
        ("REDIS_URL", "redis://:{password}#x@127.0.0.1:{port}", "percent-encode"),
    ],
)
def test_a_server_that_cannot_start_shows_no_password(tmp_path, variable, url, cause):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = url.format(password=SERVICE_PASSWORD, port=deaf.getsockname()[1])
        result = Server(tmp_path, **{variable: url}).manage("serve", "127.0.0.1:0")
    assert cause in result.stderr
    assert SERVICE_PASSWORD not in result.stdout + result.stderr


async def test_tidying_clears_expired_sessions_only(site):
    for key, days in [("expired", -1), ("current", 1)]:
        session = Session(pk=key, expire_date=timezone.now() + timedelta(days=days))
        await site.database(session.save)
    await site.worker._tidy()
    assert await site.database(list, Session.objects.values_list("pk", flat=True)) == ["current"]
