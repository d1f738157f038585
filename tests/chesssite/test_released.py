"""What a release stored opens in every later one.

Commit 0d44ac0 made `released/0d44ac0.backup`, with `backup`, of a site that its own actions and
tests/support had filled: invented accounts, a row in every table that lasts, and every kind of
event. `0d44ac0.json` has the files that it served from there. Neither is ever made again.
"""

import json
import signal
from collections import Counter
from pathlib import Path

import pytest

from chesssite.backups import file
from tests.chesssite.test_backups import LATER
from tests.support.server import Server

BACKUP = Path(__file__).parent / "released" / "0d44ac0.backup"
SERVED = BACKUP.with_suffix(".json")
OPEN = f"""
from pathlib import Path
from tests.chesssite.released import opening
opening.show(Path({str(SERVED)!r}))
"""
KILLED_ONCE_LOADED = f"""
import os, signal
from django.core.management import call_command
from chesssite import installation
installation.migrate = lambda pid=os.getpid(), kill=os.kill, how=signal.SIGKILL: kill(pid, how)
call_command("restore", {str(BACKUP)!r})
"""


def rows_in(backup):
    rows = Counter()
    with file.reading(backup) as (_header, parts):
        for part in parts:
            if isinstance(part, file.Table):
                table = part.name
            else:
                rows[table] += len(part)
    return rows


def check_opens_whole(site):
    found = json.loads(site.succeed("shell", "--no-imports", "--command", OPEN))
    assert found["files"] == json.loads(SERVED.read_text(encoding="utf-8"))["files"]
    assert found["live"] == ["e4", "e5", "Bc4", "Nc6", "Qh5"]
    # Of the two live matches one is aborted, and the other, which was over, is sealed.
    rows = rows_in(BACKUP) + Counter(games_sealedrecord=1) - Counter(games_signature=1)
    assert not rows - Counter(found["rows"])


@pytest.mark.parametrize("database", ["sqlite", "postgresql after a later migration"])
def test_a_released_backup_opens_whole(request, tmp_path, database):
    if database == "sqlite":
        site = Server(tmp_path)
    else:
        site = Server(tmp_path, DATABASE_URL=request.getfixturevalue("new_database")(), **LATER)
    site.succeed("restore", BACKUP)
    check_opens_whole(site)


def test_a_restore_that_is_killed_once_loaded_is_finished_before_anyone_plays(tmp_path):
    site = Server(tmp_path, "serve")
    assert site.manage("shell", "-c", KILLED_ONCE_LOADED).returncode == -signal.SIGKILL
    live = "SELECT kind FROM games_game WHERE ended_at IS NULL ORDER BY kind"
    assert site.sql(live) == [("backgammon",), ("backgammon",), ("chess",)]
    with site:
        assert site.sql(live) == [("chess",)]
    # Only once: the next start must leave the matches of the restored site alone.
    assert not site.sql("SELECT name FROM sqlite_master WHERE name LIKE '%restore%'")
