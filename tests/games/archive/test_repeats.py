from io import StringIO

import pytest
from django.core.management import call_command

from chesssite.management.commands import import_pgn
from games.models import Game
from tests.games.archive.files import BIG_NIGHT, imported
from tests.support.cast import make_user

BARE = "1. d4 d5 *\n\n"


@pytest.fixture
def run(db, tmp_path, monkeypatch):
    monkeypatch.setattr(import_pgn.Command, "requires_migrations_checks", False)

    def run_on(text):
        (tmp_path / "games.pgn").write_text(text, encoding="utf-8")
        out, err = StringIO(), StringIO()
        call_command("import_pgn", tmp_path / "games.pgn", stdout=out, stderr=err)
        return out.getvalue().split(), err.getvalue()

    return run_on


def test_a_file_that_has_grown_adds_only_its_new_games_and_prints_every_id(run):
    [night, bare], said = run(BIG_NIGHT + BARE)
    assert not said
    ids, said = run("1. c4 *\n\n" + BARE + BIG_NIGHT.replace("\n", "\r\n") + BARE)
    assert ids[1:3] == [bare, night]
    assert set(ids) == set(Game.objects.values_list("pk", flat=True))
    assert (len(set(ids)), said) == (4, "Games that had been imported before: 2.\n")


@pytest.mark.parametrize("change", [("Bob", "Rob"), ("e5", "e6"), ("02:58", "02:57"), ("1-0", "*")])
def test_a_game_that_differs_at_all_is_another(run, change):
    assert run(BIG_NIGHT)[0] != run(BIG_NIGHT.replace(*change))[0]


def test_someone_else_s_copy_is_not_given_away(run):
    [theirs] = imported(BIG_NIGHT, by=make_user("Ann"))
    assert run(BIG_NIGHT)[0] != [theirs.pk]
