import csv
import io

import pytest
from django.core.management import CommandError, call_command

from accounts.models import Classroom, Pupil, User
from chesssite.management.commands import import_roster
from tests.support.server import Server


def table(text, delimiter=","):
    return list(csv.reader(io.StringIO(text), delimiter=delimiter))


@pytest.fixture
def run(db, tmp_path, monkeypatch):
    monkeypatch.setattr(import_roster.Command, "requires_migrations_checks", False)

    def run_on(data, *options, name="7B"):
        file, out = tmp_path / "names.csv", io.StringIO()
        if data is not None:
            file.write_bytes(data)
        call_command("import_roster", file, "--class", name, *options, stdout=out)
        return out.getvalue()

    return run_on


def test_on_an_empty_folder_and_in_any_locale_it_prints_only_the_csv(tmp_path):
    file = tmp_path / "names.csv"
    file.write_text("Otters;\nForename;Surname\nZoë;Müller\n;\nSam;Lee\nSam;Lee\n", "cp1252")
    done = Server(tmp_path).manage("import_roster", file, "--class", "7B", PYTHONIOENCODING="ascii")
    heading, *rows = table(done.stdout)
    assert (done.returncode, heading) == (0, ["name", "username", "password"])
    assert [row[0] for row in rows] == ["Zoë Müller", "Sam Lee", "Sam Lee"]
    assert all(map(all, rows))
    assert "Otters" in done.stderr
    assert "3 added" in done.stderr


def test_a_second_import_prints_only_new_passwords(run):
    _heading, ann = table(run(b"Ann", name="Owls"))
    _heading, again, bob = table(run(b"Owls\nAnn\nBob", name=" owls"))
    assert (again, bool(bob[2])) == ([*ann[:2], ""], True)
    assert (Classroom.objects.count(), User.objects.count()) == (1, 2)


def test_names_are_not_formulas_and_the_output_can_be_imported_again(run):
    names = ["=1+1", "@SUM(A1)", "+A1", "-A1", "Ann;=A1", "Smith, Ann"]
    printed = run("\n".join(f'"{name}"' for name in names).encode())
    for delimiter in ",;":
        assert not [cell for row in table(printed, delimiter) for cell in row if cell[0] in "=+-@"]
    run(printed.encode())
    assert [pupil.real_name for pupil in Pupil.objects.order_by("pk")] == names


def test_another_encoding_can_be_named(run):
    assert "Łukasz" in run("Łukasz".encode("cp1250"), "--encoding", "cp1250")


@pytest.mark.parametrize(
    ("data", "options", "name", "message"),
    [
        (None, [], "7B", "No such file"),
        (b"Ann\nBob,Lee", [], "7B", "Line 2.*no heading.*Nothing was imported"),
        (b"Ann", ["--encoding", "runes"], "7B", "not an encoding"),
        (b"Zo\xeb", ["--encoding", "utf-8"], "7B", "not UTF-8 text"),
        (b"Ann", [], " ", "blank"),
        (b"Ann", [], "7\udcff", "one line of text"),
        (b"Ann", [], "7" * 61, "at most 60"),
    ],
)
def test_a_refusal_creates_nothing(run, data, options, name, message):
    with pytest.raises(CommandError, match=message):
        run(data, *options, name=name)
    assert (Classroom.objects.count(), User.objects.count()) == (0, 0)
