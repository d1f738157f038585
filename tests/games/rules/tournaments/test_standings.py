import pytest
from gacrux.tiebreak import tiebreak

from benchmarks.simulated_events import entered, simulate
from games.rules.tournaments import dutch
from games.rules.tournaments.sheet import System
from games.rules.tournaments.standings import standings
from tests.games.rules.tournaments.sheets import sheet_of


def figures(sheet):
    return [
        (row.rank, row.entrant.number, row.points, row.buchholz, row.sonneborn_berger)
        for row in standings(sheet)
    ]


def test_unplayed_rounds_count_as_fide_has_it():
    sheet = sheet_of(5, "1 3 1-0, 4 2 0-1, 5 pairing", "2 1 1/2-1/2, 5 3 +/-, 4 zero")
    assert figures(sheet) == [
        (1, 5, 2, 1 + 0, 1),  # a bye is capped at half the rounds, a forfeit at the absentee
        (2, 2, 1.5, 0.5 + 1.5, 0.5 + 0.75),  # 4 left, and is worth a draw for the round missed
        (3, 1, 1.5, 0 + 1.5, 0.75),
        (4, 3, 0, 1.5 + 0, 0),
        (4, 4, 0, 1.5 + 0, 0),
    ]


def test_before_any_game_everyone_is_first():
    assert figures(sheet_of(2)) == [(1, 1, 0, 0, 0), (1, 2, 0, 0, 0)]


def test_a_game_in_progress_scores_nothing_yet():
    rows = standings(sheet_of(4, "1 3, 4 2 1-0"))
    assert [(row.entrant.number, row.points) for row in rows] == [(4, 1), (2, 0), (1, 0), (3, 0)]
    assert [row.cells[0].pending for row in rows] == [False, False, True, True]


@pytest.mark.parametrize("system", System)
@pytest.mark.parametrize("players", [5, 8, 13])
def test_gacrux_gives_the_same_figures_and_ranks(players, system):
    swiss = system is System.SWISS
    names = ["PTS", "BH", "SB", "WIN"] if swiss else ["PTS", "NUL", "SB/P", "WIN"]
    for sheet, _ in simulate(entered(players, system, 7), seed=players, mishaps=0.2):
        event = dutch.tournament(sheet)
        options = {"tiebreak": names, "check": False, "swiss": swiss, "pre_determined": not swiss}
        theirs = tiebreak(event, len(sheet.rounds), options).compute_tiebreaks(event, options)
        assert {row.entrant.number: (row.rank, *row[2:6]) for row in standings(sheet)} == {
            each["cid"]: (each["rank"], *each["tiebreakScore"]) for each in theirs["competitors"]
        }
