"""`backup` and `restore`, as commands, on both databases."""

import asyncio
import gzip
import json
import shutil
import sqlite3
import stat
from contextlib import closing

import psycopg
import pytest
from django.apps import apps
from django.core.management import CommandError

from chesssite.backups import file, schema
from tests.chesssite.test_commands import refusal
from tests.chesssite.test_metrics import logged
from tests.chesssite.wire import join_as_guest
from tests.support import services
from tests.support.client import PASSWORD, play, start_game
from tests.support.server import Server

LATER = {"DJANGO_SETTINGS_MODULE": "tests.chesssite.later.settings"}


def run(site, function):
    code = f"from tests.chesssite import contents; contents.{function}()"
    return site.succeed("shell", "--no-imports", "--command", code)


def contents(site):
    return json.loads(run(site, "show"))


def key_of(site):
    return (site.data_dir / "secret_key").read_text()


def everything_in(site):
    with closing(sqlite3.connect(site.data_dir / "chesssite.sqlite3")) as database:
        return key_of(site), list(database.iterdump())


def rewritten(backup, path, old, new):
    text = gzip.decompress(backup.read_bytes())
    assert old in text
    path.write_bytes(gzip.compress(text.replace(old, new)))
    return path


@pytest.fixture(scope="module")
def club(new_server):
    site = new_server()
    (site.data_dir / "secret_key").write_text("the key of the club")
    run(site, "fill")
    return site


@pytest.fixture(scope="module")
def backup(club):
    club.succeed("backup", club.folder / "club.backup")
    return club.folder / "club.backup"


def test_every_row_survives_a_move_to_postgresql_and_back(tmp_path, backup, new_database):
    first = Server(tmp_path / "first", **LATER)
    second = Server(tmp_path / "second", DATABASE_URL=new_database(), **LATER)
    third = Server(tmp_path / "third", **LATER)
    first.succeed("restore", backup)
    for source, target in [(first, second), (second, third)]:
        source.succeed("backup", tmp_path / "moving")
        target.succeed("restore", tmp_path / "moving")
    original = contents(first)
    assert contents(second) == contents(third) == original
    # The later release's migration ran on the restored rows.
    assert (len(original["later.Trophy"]), original["without notes"]) == (3, 1)
    assert "newer release" in refusal(Server(tmp_path).manage("restore", tmp_path / "moving"))


def test_a_restored_site_is_the_original_with_its_key(tmp_path, club, backup):
    site = Server(tmp_path)
    site.succeed("restore", backup)
    restored = contents(site)
    assert restored == contents(club) | {"games.Notice": []}
    assert restored["may"] == ["accounts.change_user"]
    assert len(restored["games.Rating"]) == 2
    assert key_of(site) == key_of(club)
    for path in (backup, *site.data_dir.iterdir()):
        assert stat.S_IMODE(path.stat().st_mode) == 0o600


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
async def test_a_game_backed_up_in_play_goes_on_with_the_gap_not_charged(
    request, tmp_path, new_server, connect, database
):
    url = request.getfixturevalue("new_database")() if database == "postgresql" else ""
    with new_server("serve", CHESSSITE_SECRET_KEY="from the environment") as old:
        cookie = {"Cookie": f"sessionid={join_as_guest(old).cookies['sessionid']}"}
        white = await (await connect(old)).login(username="anna", password=PASSWORD, extended=True)
        black = await (await connect(old)).login(extended=True)
        await start_game(white, black, clock={"initial": 300, "increment": 0})
        await play(white, black, "e2e4", "e7e5")
        await asyncio.to_thread(old.succeed, "backup", tmp_path / "live")
        assert "Stop it first" in refusal(old.manage("restore", tmp_path / "live"))
    assert b'"name":"games_presence"' not in gzip.decompress((tmp_path / "live").read_bytes())

    new = Server(tmp_path, "serve", DATABASE_URL=url)
    new.succeed("restore", tmp_path / "live")
    new.succeed("shell", "--no-imports", "--command", A_DAY_PASSES)
    with new:
        white = await (await connect(new)).login(username="anna", password=PASSWORD, extended=True)
        black = await (await connect(new)).login(token=black.token, extended=True)
        assert (await play(white, black, "g1f3"))["ply"] == 3
        page = await connect(new, additional_headers=cookie, origin=new.url)
        assert (await page.try_login())["error"] is None
        assert join_as_guest(new).is_redirect  # new rows get new ids
        await logged(new, "An outage of 864")


# Play time stands where it did, and the last heartbeat is a day old.
A_DAY_PASSES = """
from datetime import timedelta
from games.models import SiteClock
clock = SiteClock.objects.get()
clock.newest_beat_at -= timedelta(days=1)
clock.downtime_ms -= 86_400_000
clock.save()
"""


def test_a_backup_does_not_need_the_write_lock(tmp_path, club):
    with closing(sqlite3.connect(club.data_dir / "chesssite.sqlite3")) as writer:
        writer.execute("BEGIN IMMEDIATE")
        assert "Saved" in club.succeed("backup", tmp_path / "beside a writer")


# After the first rows are saved, another connection adds a row to a table that is yet to come.
WRITE_MEANWHILE = """
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from chesssite.backups.saving import save
from django.contrib.sessions.backends.db import SessionStore
from games.models import Game

def write(thread=ThreadPoolExecutor(1)):
    thread.submit(Game.objects.update, reason="meanwhile").result()
    thread.submit(SessionStore().create).result()

save(Path({path!r}), lambda rows, write=write: write())
"""


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_backup_is_one_moment_and_lets_others_write(request, tmp_path, backup, database):
    url = request.getfixturevalue("new_database")() if database == "postgresql" else ""
    site, path = Server(tmp_path, DATABASE_URL=url), tmp_path / "busy"
    site.succeed("restore", backup)
    site.succeed("shell", "--no-imports", "--command", WRITE_MEANWHILE.format(path=str(path)))
    saved, before = (gzip.decompress(each.read_bytes()).splitlines() for each in (path, backup))
    assert saved[-1] == before[-1]  # which counts the rows
    assert b"meanwhile" not in b"".join(saved)


def test_a_backup_with_the_wrong_key_is_refused_and_keeps_the_last_one(
    tmp_path, new_server, backup
):
    site = new_server()
    site.create_admin("root", "a password")
    site.sql("INSERT INTO chesssite_installation VALUES (1, 'of another key')")
    shutil.copy(backup, tmp_path / "nightly")
    assert "another secret key" in refusal(site.manage("backup", tmp_path / "nightly"))
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [backup.read_bytes()]


def test_a_backup_replaces_nothing_but_a_backup(club):
    before = everything_in(club)
    assert "not a backup" in refusal(club.manage("backup", club.data_dir / "chesssite.sqlite3"))
    assert "No such file" in refusal(club.manage("backup", club.folder / "missing" / "backup"))
    assert everything_in(club) == before


def test_a_site_with_data_is_refused(club, backup):
    before = everything_in(club)
    assert "already has data" in refusal(club.manage("restore", backup))
    assert everything_in(club) == before


def test_a_server_that_shares_redis_is_noticed_but_not_once_it_is_killed(new_server, club, backup):
    with services.redis() as url, new_server("serve", REDIS_URL=url) as site:
        assert "Stop it first" in refusal(site.manage("restore", backup))
        site.kill()
        own_key = key_of(site)
        site.succeed("restore", backup)
    assert key_of(site) == key_of(club) != own_key
    assert (site.data_dir / "secret_key.before-restore").read_text() == own_key


def test_a_given_key_must_be_the_backups(tmp_path, club, backup):
    site = Server(tmp_path)
    line = refusal(site.manage("restore", backup, CHESSSITE_SECRET_KEY="another"))
    assert "CHESSSITE_SECRET_KEY is not" in line
    site.succeed("restore", backup, CHESSSITE_SECRET_KEY=key_of(club))


def test_a_key_that_a_file_would_not_keep_must_be_given(tmp_path, backup):
    padded = rewritten(backup, tmp_path / "padded", b'of the club"', b'of the club "')
    assert "white space" in refusal(Server(tmp_path).manage("restore", padded))


def test_a_fault_found_halfway_changes_nothing(tmp_path, new_server, backup):
    site = new_server()
    before = everything_in(site)
    faulty = rewritten(
        backup, tmp_path / "faulty", b'"type":"end","rows":', b'"type":"end","rows":1'
    )
    assert "damaged" in refusal(site.manage("restore", faulty))
    assert everything_in(site) == before


def test_a_row_that_postgresql_cannot_hold_is_named_and_changes_nothing(
    tmp_path, backup, new_database
):
    url = new_database()
    faulty = rewritten(backup, tmp_path / "faulty", b'"Arbiters"', b'"%s"' % (b"x" * 200))
    assert "auth_group" in refusal(Server(tmp_path, DATABASE_URL=url).manage("restore", faulty))
    with psycopg.connect(url) as database:
        assert not database.execute("SELECT * FROM pg_tables WHERE schemaname = 'public'").rowcount


def flip_a_bit(data):
    middle = len(data) // 2
    return data[:middle] + bytes([data[middle] ^ 1]) + data[middle + 1 :]


def inside(change):
    return lambda data: gzip.compress(change(gzip.decompress(data)))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "is empty"),
        (lambda data: data[: len(data) // 2], "cut short"),
        (lambda data: data[:-1], "cut short"),
        (inside(lambda text: text[: text.rindex(b'{"type":"end"')]), "cut short"),
        (flip_a_bit, "damaged"),
        (lambda data: data + data, "damaged"),
        (lambda data: b"1. e4 e5", "not a chesssite backup"),
        (lambda data: gzip.compress(b"1. e4 e5"), "not a chesssite backup"),
        (inside(lambda text: text.replace(b'"version":1', b'"version":2')), "newer release"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, backup, spoil, cause):
    (tmp_path / "bad").write_bytes(spoil(backup.read_bytes()))
    with pytest.raises(CommandError, match=cause), file.reading(tmp_path / "bad") as (_, parts):
        list(parts)


def test_nothing_that_is_kept_refers_to_what_is_left_out():
    left_out = {apps.get_model(label) for label in schema.SHORT_LIVED}
    for model in set(apps.get_models(include_auto_created=True)) - left_out:
        assert not {field.related_model for field in model._meta.fields} & left_out, model
