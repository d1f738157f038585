import io

import pytest
from django.core.management import CommandError, call_command

from chesssite.management.base import MigratingCommand
from games.models import Board, Entrant, Tournament
from games.rules.game import Refusal
from games.rules.tournaments.pairing import next_round
from games.rules.tournaments.sheet import System
from games.rules.tournaments.trf import read
from games.tournaments import organising, trf
from games.tournaments.sheets import Field
from tests.games.rules.tournaments.sheets import pairs, sheet_of
from tests.games.rules.tournaments.test_trf import CLUB, edited, written
from tests.support.cast import make_user
from tests.support.server import Server


@pytest.fixture
def manage(db, monkeypatch):
    monkeypatch.setattr(MigratingCommand, "requires_migrations_checks", False)

    def run(*arguments):
        call_command(*arguments, stdout=(out := io.StringIO()))
        return out.getvalue().splitlines()

    return run


def imported(text=CLUB, organiser=None):
    return trf.store(trf.read(text), organiser)


def exported(tournament, **options):
    return trf.write(tournament, Field.of(tournament).sheet(), **options)


def rows():
    return [list(model.objects.order_by("pk").values()) for model in (Tournament, Entrant, Board)]


def test_on_an_empty_folder_an_event_is_imported_and_carried_on(tmp_path):
    (tmp_path / "club.trf").write_text(CLUB, "cp1252", newline="\r\n")
    server = Server(tmp_path)
    done = server.manage("import_trf", tmp_path / "club.trf")
    assert (done.returncode, done.stderr) == (0, "")
    [tournament_id] = done.stdout.splitlines()

    done = server.manage("pair_round", tournament_id)
    expected = next_round(read(CLUB).sheet)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.splitlines() == [
        f"{white} {black}" for white, black in [*pairs(expected), (expected.odd_one_out, 0)]
    ]


@pytest.mark.parametrize(
    ("text", "state"),
    [
        (CLUB + "XXZ 7\nXXP 1 2\n240 F 005    1", "running"),
        (written(sheet_of(4)), "open"),
        (written(sheet_of(4, "1 3, 4 2 1-0", total=1)), "running"),
        (written(sheet_of(4, "1 3 -/-, 4 2 1-0", total=1)), "finished"),
        (written(sheet_of(3, "2 3 1-0, 1 rest", system=System.ROUND_ROBIN)), "running"),
    ],
    ids=["club", "not begun", "mid-round", "complete", "round robin"],
)
def test_what_is_imported_is_what_is_exported(db, text, state):
    tournament = imported(text)
    tournament.refresh_from_db()
    assert tournament.state == state
    assert read(exported(tournament, private=True)) == read(text)


def test_dates_of_birth_are_not_public(db):
    tournament = imported()
    assert "1999" in exported(tournament, private=True)
    assert "1999" not in exported(tournament)


def test_an_event_ended_early_has_no_round_to_come(db):
    tournament = imported()
    organising.finish(tournament, by=None)
    tournament.refresh_from_db()
    assert read(exported(tournament)).sheet.total_rounds == 2


def test_a_name_in_a_file_is_not_credited_to_an_account(db):
    user = make_user("carol")
    tournament = imported(edited("Player, Sixth", "carol".ljust(13)), user)
    assert tournament.organiser == user
    assert tournament.entrants.get(name="carol").user is None


def test_an_import_past_an_organisers_limit_leaves_nothing(db):
    user = make_user("carol")
    imported(organiser=user)
    imported(organiser=user)
    before = rows()
    with pytest.raises(Refusal, match="unfinished tournaments"):
        imported(organiser=user)
    assert rows() == before


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        (None, [], "Cannot read"),
        (b"", [], "not a TRF file"),
        (bytes(range(256)), [], "not plain text"),
        (
            edited("Player, Sixth", "Dvořák, Jiří".ljust(13)).encode("cp1250", "replace"),
            [],
            "--encoding",
        ),
        (edited("5 w 1", "5 w 0").encode(), [], "Line 8: .* Nothing was imported"),
        (b" " * (trf.MAX_BYTES + 1), [], "more than 1 MB"),
        (written(sheet_of(501)).encode(), [], "500 players at most"),
        (written(sheet_of(4, total=31)).encode(), [], "1 to 30 rounds"),
        (CLUB.encode(), ["--encoding", "ascii"], "not ASCII text"),
        (CLUB.encode(), ["--encoding", "morse"], "not an encoding"),
        (CLUB.encode(), ["--organiser", "nobody"], "nobody named"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refused_import_changes_nothing(manage, tmp_path, data, options, message):
    if data is not None:
        (tmp_path / "event.trf").write_bytes(data)
    with pytest.raises(CommandError, match=message):
        manage("import_trf", tmp_path / "event.trf", *options)
    assert rows() == [[], [], []]


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        (sheet_of(2, "1 2 1-0"), "no legal pairing"),
        (sheet_of(2, "1 2"), "no result on board 1"),
        (sheet_of(2, "1 2 1-0", total=1), "over"),
    ],
)
def test_a_refused_pairing_changes_nothing(manage, sheet, message):
    tournament = imported(written(sheet))
    before = rows()
    with pytest.raises(CommandError, match=message):
        manage("pair_round", tournament.pk)
    assert rows() == before


def test_an_unknown_id_is_refused(manage):
    with pytest.raises(CommandError, match="no tournament with the id"):
        manage("pair_round", "nothing")


def test_a_files_starting_numbers_stand_whatever_the_ratings(manage):
    text = edited("1000", "2900", text=written(sheet_of(3, system=System.ROUND_ROBIN)))
    assert manage("pair_round", imported(text).pk) == ["2 3", "1 0"]
