"""Starting a server, and the commands that run beside one."""

import os
import re
import socket
import stat
import subprocess
import tomllib
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from accounts import keys
from accounts.models import Key, Token, User
from tests.chesssite.wire import fetch
from tests.support.client import PASSWORD
from tests.support.mailbox import Mailbox
from tests.support.server import MANAGE, Server, free_port


def refusal(result):
    """The one line with which a command failed."""
    assert result.returncode != 0, result.stdout
    (line,) = result.stderr.splitlines()
    return line


def first_admin_links(server):
    return re.findall(rf"{server.url}(/setup/\S+)", server.log)


def test_a_first_start_makes_private_files_and_says_where(tmp_path, command):
    with Server(tmp_path, command) as server:
        modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in server.data_dir.iterdir()}
        assert {"secret_key", "chesssite.sqlite3", "chesssite.sqlite3-wal"} <= set(modes)
        assert set(modes.values()) == {0o600}, modes
        assert str(server.data_dir) in server.log
        assert f"{server.url}/" in server.log


def test_a_restart_after_a_crash_has_a_new_first_admin_link(new_server, command):
    with new_server(command) as server:
        server.kill()
        server.start()
        old, new = first_admin_links(server)
        assert (fetch(server, old).status_code, fetch(server, new).status_code) == (410, 200)


def test_createsuperuser_works_on_an_empty_folder_and_then_no_link_is_printed(tmp_path):
    server = Server(tmp_path, "serve")
    server.create_admin("arbiter", PASSWORD)
    with server:
        assert "Listening" in server.log
        assert first_admin_links(server) == []


def test_createsuperuser_asks_its_questions_on_an_empty_folder(tmp_path):
    server = Server(tmp_path)
    keyboard, terminal = os.openpty()
    with subprocess.Popen(
        [*MANAGE, "createsuperuser"],
        env=server.environment,
        stdin=terminal,
        stdout=terminal,
        stderr=terminal,
        start_new_session=True,
    ) as process:
        os.close(terminal)
        with os.fdopen(keyboard, "r+b", buffering=0) as screen:
            for answer in ("arbiter", PASSWORD, PASSWORD):
                shown = b""
                while not shown.endswith(b": "):
                    shown += screen.read(1000)
                screen.write(f"{answer}\n".encode())
            assert process.wait(60) == 0
    assert server.sql("SELECT name, is_superuser FROM accounts_user") == [("arbiter", 1)]


def test_changepassword_is_a_reset(db, monkeypatch):
    ann = User.objects.create_user("Ann")
    keys.for_browser(ann)
    ann.tokens.create(label="Stolen")
    monkeypatch.setattr("getpass.getpass", lambda prompt: PASSWORD)
    call_command("changepassword", "ANN")
    assert User.objects.get().check_password(PASSWORD)
    assert (Token.objects.count(), Key.objects.count()) == (0, 0)
    with pytest.raises(CommandError, match="no account named 'ghost'"):
        call_command("changepassword", "ghost")


def test_the_version_is_the_sites_own(tmp_path):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    assert Server(tmp_path).manage("--version").stdout == f"chesssite {project['version']}\n"


def test_sendtestemail_says_whether_the_mail_went(tmp_path):
    site, command = Server(tmp_path), ("sendtestemail", "ann@example.org")
    assert "Set EMAIL_URL" in refusal(site.manage(*command, EMAIL_URL=""))
    with Mailbox() as mailbox:
        assert site.succeed(*command, EMAIL_URL=mailbox.url) == "Sent.\n"
        mailbox.refusals.append("550 No such person")
        assert "No such person" in refusal(site.manage(*command, EMAIL_URL=mailbox.url))
    assert [mail.recipients for mail in mailbox.mails] == [["ann@example.org"]]


async def test_kick_reaches_every_socket_of_that_person_only(server, connect, guest):
    rowdy, bystander = await guest(server), await guest(server)
    other_tab = await (await connect(server)).login(token=rowdy.token)
    result = server.manage("kick", rowdy.name.upper(), "--reason", "Quiet, please ♞")
    assert (result.returncode, result.stdout) == (0, f"Kicked {rowdy.name}.\n")
    for client in (rowdy, other_tab):
        assert (await client.until("KickS2C", timeout=5))["reason"] == "Quiet, please ♞"
        assert await client.closed() == (4001, "kicked")
    assert await bystander.drain() == []


def test_kick_on_an_empty_folder_finds_nobody(tmp_path):
    assert "nobody named 'ghost'" in refusal(Server(tmp_path).manage("kick", "ghost"))


@pytest.mark.parametrize("reason", ["x" * 201, b"\xff"], ids=["too long", "not text"])
def test_kick_refuses_a_bad_reason(new_server, reason):
    assert "reason" in refusal(new_server().manage("kick", "ghost", "--reason", reason))


def test_a_second_server_is_refused_and_the_first_carries_on(server, command):
    assert "REDIS_URL" in refusal(server.manage(command, str(free_port())))
    (link,) = first_admin_links(server)
    assert fetch(server, link).status_code == 200


def test_another_secret_key_is_refused(server, command):
    result = server.manage(command, str(free_port()), CHESSSITE_SECRET_KEY="another")
    assert "another secret key" in refusal(result)


@pytest.mark.parametrize(("workers", "hint"), [("2", "REDIS_URL"), ("0", "1 or more")])
def test_without_redis_there_is_exactly_one_worker(new_server, workers, hint):
    assert hint in refusal(new_server().manage("serve", str(free_port()), "--workers", workers))


@pytest.mark.parametrize(
    "arguments", [["serve"], ["runserver"], ["runserver", "--reload"]], ids=str
)
def test_a_port_in_use_is_refused(new_server, arguments):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        line = refusal(new_server().manage(*arguments, str(port)))
    assert f"Cannot listen at {port}" in line
    assert "in use" in line
