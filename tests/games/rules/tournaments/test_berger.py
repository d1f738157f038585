from collections import Counter
from itertools import combinations, permutations

import pytest
from gacrux.berger import bergertables
from msgspec.structs import replace

from benchmarks.simulated_events import broken_rules, entered, simulate
from games.rules.game import Refusal
from games.rules.tournaments import berger
from games.rules.tournaments.pairing import next_round
from games.rules.tournaments.sheet import Board, Bye, Result, System
from tests.games.rules.tournaments.sheets import apart, changed, pairs, sheet_of

SINGLE, DOUBLE = System.ROUND_ROBIN, System.DOUBLE_ROUND_ROBIN


def rounds_of(players, system):
    return [round_ for _, round_ in simulate(entered(players, system), seed=0, mishaps=0)]


@pytest.mark.parametrize("players", [3, 4, 5, 6, 9, 16, 30])
def test_the_tables_are_those_of_gacrux(players):
    theirs = bergertables(players)["pairing"].values()
    assert berger.table(players) == [
        [(board["white"], board["black"]) for board in round_.values()] for round_ in theirs
    ]


@pytest.mark.parametrize("players", range(2, 12))
def test_everyone_meets_everyone_once_and_an_odd_number_rest_in_turn(players):
    rounds, everyone = rounds_of(players, SINGLE), range(1, players + 1)
    met = [tuple(sorted(pair)) for round_ in rounds for pair in pairs(round_)]
    assert sorted(met) == list(combinations(everyone, 2))
    rests = Counter(rest for round_ in rounds for rest in round_.byes.items())
    assert rests == {(player, Bye.REST): 1 for player in everyone if players % 2}


@pytest.mark.parametrize("players", range(2, 12))
def test_in_a_double_everyone_has_each_colour_against_everyone(players):
    met = [pair for round_ in rounds_of(players, DOUBLE) for pair in pairs(round_)]
    assert sorted(met) == list(permutations(range(1, players + 1), 2))


@pytest.mark.parametrize("players", [6, 8, 10])
def test_in_a_double_nobody_has_a_colour_three_times_running(players):
    sheet = replace(entered(players, DOUBLE), rounds=tuple(rounds_of(players, DOUBLE)))
    for card in sheet.cards().values():
        colours = "".join(cell.colour[0] for cell in card)
        assert "www" not in colours
        assert "bbb" not in colours


def test_whoever_has_withdrawn_forfeits_and_the_table_goes_on():
    sheet = sheet_of(6, system=SINGLE)
    for number in (1, 3, 4):
        sheet = changed(sheet, number, withdrawn=True)
    assert next_round(sheet).boards == (
        Board(1, 6, Result.BLACK_BY_FORFEIT),
        Board(2, 5),
        Board(3, 4, Result.DOUBLE_FORFEIT),
    )


def test_two_who_must_be_kept_apart_both_forfeit():
    sheet = replace(sheet_of(2, system=SINGLE), apart=apart((1, 2)))
    assert next_round(sheet).boards == (Board(1, 2, Result.DOUBLE_FORFEIT),)


def test_an_event_that_took_the_rounds_in_another_order_gets_the_ones_left():
    sheet = sheet_of(4, "2 4 1-0, 3 1 1-0", "4 1 1-0, 3 2 1-0", system=SINGLE)
    assert pairs(next_round(sheet)) == [(4, 3), (1, 2)]


def test_an_event_that_left_the_table_is_refused():
    with pytest.raises(Refusal, match="Round 1 is not a round of the Berger table"):
        next_round(sheet_of(6, "1 2 1-0, 3 4 1-0, 5 6 1-0", system=SINGLE))


@pytest.mark.parametrize("system", [SINGLE, DOUBLE])
@pytest.mark.parametrize("players", [2, 7, 12])
def test_simulated_events_keep_the_rules(players, system):
    paired = list(simulate(entered(players, system), seed=players, mishaps=0.1))
    assert len(paired) == entered(players, system).total_rounds
    for sheet, answer in paired:
        assert not list(broken_rules(sheet, answer))
