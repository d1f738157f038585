import json

import pytest
from django.core.management import CommandError, call_command

from tests.games.rules.backgammon.test_verifier import record_of
from tests.support.matches import Contest, random_record
from tests.support.server import Server


@pytest.fixture
def saved(tmp_path):
    def save(record):
        path = tmp_path / "record.json"
        path.write_text(json.dumps(record))
        return str(path)

    return save


def test_it_needs_no_site_and_creates_none(tmp_path, saved):
    record, server = random_record(1), Server(tmp_path, DATABASE_URL="nonsense")
    run = server.manage("verify_record", saved(record))
    assert (run.returncode, run.stderr) == (0, "")
    assert run.stdout.startswith("Sound and complete.")
    assert record["header"]["server"]["pub"] in run.stdout
    assert f"Seat 1: signedThrough {len(record['events'])}," in run.stdout

    record["events"][2]["ms"] += 1
    run = server.manage("verify_record", saved(record))
    assert (run.returncode, run.stdout) == (1, "")
    (line,) = run.stderr.splitlines()
    assert "event 3:" in line
    assert not server.data_dir.exists()


def test_a_partial_record_lists_what_is_only_the_servers_word(saved, capsys):
    record = record_of(Contest(1, match_length=1, keyed=(True, False)).play_until())
    call_command("verify_record", saved(record))
    lines = capsys.readouterr().out.splitlines()
    assert lines[0] == "Sound and partial."
    assert [line for line in lines if line.startswith("  ")] == [
        f"  event {event['n']}: {event['type']} by seat 1"
        for event in record["events"]
        if event.get("seat") == 1
    ]


def test_the_server_key_is_compared(saved, capsys):
    record = random_record(1)
    path, key = saved(record), record["header"]["server"]["pub"]
    call_command("verify_record", path, "--server-key", key.upper())
    assert "as expected" in capsys.readouterr().out
    for wrong, reason in ("0" * 64, "another server"), ("", "64 hex"), (key[1:], "64 hex"):
        with pytest.raises(CommandError, match=reason):
            call_command("verify_record", path, "--server-key", wrong)


def test_a_file_that_cannot_be_read_is_named(tmp_path):
    for path in tmp_path, tmp_path / "missing.json":
        with pytest.raises(CommandError, match=f"Cannot read {path}"):
            call_command("verify_record", str(path))
