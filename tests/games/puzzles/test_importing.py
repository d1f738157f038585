import csv
import io
import os
import pty
import subprocess
import sys

import pytest
from django.core.management import CommandError, call_command

from games.models import Bank, Puzzle
from games.puzzles import banks
from tests.support.puzzles import BACK_RANK
from tests.support.server import MANAGE, Server

HEADER = "PuzzleId,FEN,Moves,Rating,Themes"


def row(key, fen=BACK_RANK.fen, moves="a7a6 e2e8 d8e8 e1e8", rating=1200, themes="mate"):
    return f"{key},{fen},{moves},{rating},{themes}"


@pytest.fixture
def run(db, tmp_path, monkeypatch):
    """Returns the exit status, and what was printed to each stream."""
    monkeypatch.setattr("chesssite.installation.migrate", lambda: None)

    def run(data, name="in.csv"):
        (tmp_path / name).write_bytes(data if isinstance(data, bytes) else data.encode())
        out, err, status = io.StringIO(), io.StringIO(), 0
        try:
            call_command("import_puzzles", tmp_path / name, stdout=out, stderr=err)
        except SystemExit as stopped:
            status = stopped.code
        return status, out.getvalue(), err.getvalue()

    return run


def test_importing_twice_adds_nothing(run):
    text = "\n".join([HEADER, *(row(number) for number in [*range(100), 0, 99])])
    assert run(text) == (0, "added 100\n", "")
    assert run(text) == (0, "added 0\n", "")
    assert {banks.problem_of(each) == BACK_RANK for each in Puzzle.objects.all()} == {True}
    assert set(Puzzle.objects.values_list("bank", "rating")) == {(Bank.TRAINING, 1200)}


@pytest.mark.parametrize(("delimiter", "newline"), [(",", "\r\n"), (";", "\r"), ("\t", "\n")])
def test_columns_are_read_by_name_as_a_spreadsheet_saves_them(run, delimiter, newline):
    text = io.StringIO()
    lines = [line.split(",")[::-1] for line in (HEADER.upper(), row("a", themes="Grünfeld"))]
    writer = csv.writer(text, delimiter=delimiter, quoting=csv.QUOTE_ALL, lineterminator=newline)
    writer.writerows([*lines, []])
    text.write(delimiter * 4)
    assert run(b"\xef\xbb\xbf" + text.getvalue().encode("cp1252")) == (0, "added 1\n", "")


def test_a_spreadsheets_unicode_text_is_read(run):
    text = f"{HEADER}\r\n{row('a')}\r\n".replace(",", "\t")
    assert run(text.encode("utf-16")) == (0, "added 1\n", "")


def test_each_bad_row_is_named_and_the_rest_are_added(run):
    faults = {
        row("fen", fen="8/8"): ", puzzle fen: FEN cannot be read",
        row("kings", fen="8/8/8/8/8/8/8/8 w - - 0 1"): ", puzzle kings: FEN is not a possible",
        row("move", moves="a7a6 e2a8"): ", puzzle move: 'e2a8' is not a legal move",
        row("null", moves="0000 e2e8"): ", puzzle null: '0000' is not a legal move",
        row("odd", moves="a7a6"): ", puzzle odd: Moves must",
        row("none", moves=""): ", puzzle none: Moves must",
        row("rating", rating="-1"): ", puzzle rating: Rating must",
        row("\x1b[2J\x00"): ": PuzzleId must",
        row("quote", fen='"8'): ", puzzle quote: The first line has 5 columns, and this has 2",
        row("cut")[:-7]: ", puzzle cut: The first line has 5 columns, and this has 4",
        row("long", themes="x" * 30_000): ": It is longer than",
    }
    status, out, err = run("\n".join([HEADER, row("first"), *faults, row("6E+087")]))
    assert (status, out) == (1, "added 2\n")
    *named, total = err.splitlines()
    for number, (said, fault) in enumerate(zip(named, faults.values(), strict=True), 3):
        assert said.startswith(f"line {number}{fault}")
    assert total == "Bad rows left out: 11"


def test_a_selection_that_has_lost_its_header_is_read_in_lichess_order(run):
    status, out, err = run("\n".join([row("a"), row("b", rating="987.0"), row("c", fen="8")]))
    assert (status, out) == (1, "added 2\n")
    assert err.startswith("line 3, puzzle c: FEN")
    assert dict(Puzzle.objects.values_list("key", "rating")) == {"a": 1200, "b": 987}


def test_the_download_as_it_comes_is_told_to_be_compressed(run):
    with pytest.raises(CommandError, match=r"is compressed.*\n  zstd -dc '.* \(1\).csv.zst' \| "):
        run(b"(\xb5/\xfd\x00\xff", name="puzzles (1).csv.zst")


@pytest.mark.parametrize("data", ["", row("a", fen="8"), b"(\xb5/\xfd\x00\xff"])
def test_a_file_without_the_columns_is_refused(run, data):
    with pytest.raises(CommandError, match="does not name the columns PuzzleId"):
        run(data)


@pytest.mark.skipif(sys.platform == "win32", reason="It needs a pseudo-terminal.")
def test_it_works_on_an_empty_data_folder_and_shows_a_bar(tmp_path):
    (tmp_path / "in.csv").write_text(f"{HEADER}\n{row('a')}\n")
    screen, terminal = pty.openpty()
    done = subprocess.run(
        [*MANAGE, "import_puzzles", tmp_path / "in.csv"],
        env=Server(tmp_path).environment,
        stdout=subprocess.PIPE,
        stderr=terminal,
        text=True,
    )
    shown = os.read(screen, 10_000)
    os.close(screen)
    os.close(terminal)
    assert (done.returncode, done.stdout) == (0, "added 1\n")
    assert b"###]  100%  1 added" in shown
