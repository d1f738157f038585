import io

import pytest
from django.core.management import CommandError, call_command

from chesssite.management.commands import import_pgn
from games.models import Game
from tests.games.archive.files import BIG_NIGHT
from tests.support.server import Server


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def run(db, tmp_path, monkeypatch):
    monkeypatch.setattr(import_pgn.Command, "requires_migrations_checks", False)

    def run_on(data, **options):
        if data is not None:
            (tmp_path / "games.pgn").write_bytes(data)
        call_command("import_pgn", tmp_path / "games.pgn", stdout=io.StringIO(), **options)

    return run_on


def test_on_an_empty_folder_it_prints_the_ids_in_order_and_nothing_else(tmp_path):
    file = tmp_path / "games.pgn"
    file.write_text("".join(f'[Round "{n}"] 1. e4 *\n' for n in range(12)), "utf-8-sig")
    server = Server(tmp_path)
    done = server.manage("import_pgn", file)
    rounds = dict(server.sql("SELECT id, json_extract(tags, '$.Round') FROM games_game"))
    assert (done.returncode, done.stderr) == (0, "")
    assert [int(rounds[line]) for line in done.stdout.splitlines()] == list(range(12))


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        (None, {}, "No such file"),
        (BIG_NIGHT.encode() * 11 + b"1. e5 *", {}, "Game 12, line 122: 1. e5 is not legal"),
        (
            BIG_NIGHT.encode("latin-1"),
            {"encoding": "utf-8"},
            "Line 2 is not UTF-8 text.*--encoding",
        ),
        (b"e4", {"encoding": "runes"}, "not an encoding"),
        (b"1. e4 *", {"encoding": "punycode"}, "not PUNYCODE text"),
        (b"1. e4 *", {"encoding": "undefined"}, "not UNDEFINED text"),
        (rb'[White "\ud800"] *', {"encoding": "unicode_escape"}, "not UNICODE_ESCAPE text"),
        (b" " * 1_000_001, {}, "larger than 1 MB"),
        (b"1. e4 * " * 21, {}, "more than 20 games"),
    ],
    ids=[
        "missing",
        "illegal",
        "undecodable",
        "encoding",
        "puny",
        "undefined",
        "halves",
        "size",
        "count",
    ],
)
def test_a_refusal_names_its_cause_and_imports_nothing(run, monkeypatch, data, options, message):
    monkeypatch.setattr(import_pgn, "MAX_MEGABYTES", 1)
    monkeypatch.setattr(import_pgn, "MAX_GAMES", 20)
    with pytest.raises(CommandError, match=message):
        run(data, **options)
    assert not Game.objects.exists()


def test_a_terminal_is_shown_progress(run):
    terminal = Terminal()
    run(BIG_NIGHT.encode("latin-1") * 2, encoding="latin-1", stderr=terminal)
    assert "Stored game 2" in terminal.getvalue()
