from random import Random

import pytest
from msgspec.structs import replace

from benchmarks.simulated_events import broken_rules, entered, played, simulate
from games.rules.game import Refusal
from games.rules.tournaments import trf
from games.rules.tournaments.pairing import next_round
from games.rules.tournaments.sheet import Board, Bye, Round
from games.rules.tournaments.standings import standings
from tests.games.rules.tournaments.sheets import apart, changed, pairs, sheet_of


def test_the_top_half_meets_the_bottom_half_with_colours_alternating():
    first = next_round(sheet_of(7))
    assert pairs(first) == [(1, 4), (5, 2), (3, 6)]
    assert first.byes == {7: Bye.PAIRING}
    assert pairs(next_round(replace(sheet_of(4), first_colour="black"))) == [(3, 1), (2, 4)]


def test_those_who_asked_for_a_bye_or_withdrew_are_left_out():
    sheet = changed(changed(sheet_of(5), 1, requested={1: Bye.HALF}), 2, withdrawn=True)
    first = next_round(changed(sheet, 3, requested={2: Bye.HALF}))
    assert pairs(first) == [(3, 4)]
    assert first.byes == {1: Bye.HALF, 2: Bye.ZERO, 5: Bye.PAIRING}


def test_two_whose_game_was_forfeited_may_be_paired_again():
    assert set(*pairs(next_round(sheet_of(2, "1 2 +/-")))) == {1, 2}


def test_a_pair_that_must_be_kept_apart_is():
    assert pairs(next_round(replace(sheet_of(4), apart=apart((1, 3))))) == [(1, 4), (3, 2)]


@pytest.mark.parametrize("seed", range(12))
def test_seven_players_in_five_rounds_of_whom_one_leaves_and_returns(seed):
    sheet, random, leaver = entered(7, rounds=5), Random(seed), seed % 7 + 1
    for number in range(1, 6):
        sheet = changed(sheet, leaver, withdrawn=number in (2, 3))
        sheet = played(sheet, next_round(sheet), random)
    byes = [round_.odd_one_out for round_ in sheet.rounds if round_.odd_one_out]
    assert len(byes) == len(set(byes)) == 3
    [row] = [row for row in standings(sheet) if row.entrant.number == leaver]
    assert [(cell.bye, cell.points) for cell in row.cells[1:3]] == [(Bye.ZERO, 0)] * 2
    assert row.cells[3].bye is not Bye.ZERO


@pytest.mark.parametrize(
    ("players", "rounds"), [*((n, 7) for n in range(2, 14)), (21, 9), (50, 7), (200, 3)]
)
def test_simulated_events_keep_the_rules(players, rounds):
    paired = list(simulate(entered(players, rounds=rounds), seed=players, mishaps=0.08))
    assert paired
    for sheet, answer in paired:
        assert not list(broken_rules(sheet, answer))


@pytest.mark.parametrize(
    ("answer", "fault"),
    [
        (Round((Board(2, 1),), {3: Bye.PAIRING}), "2 has played 1"),
        (Round((Board(2, 1),), {3: Bye.PAIRING}), "3 may not have the bye"),
        (Round((Board(3, 1),)), "not everyone"),
        (Refusal(), "there is a legal pairing"),
    ],
)
def test_the_simulations_would_notice_a_broken_rule(answer, fault):
    assert fault in " ".join(broken_rules(sheet_of(3, "1 2 1-0, 3 pairing"), answer))


@pytest.mark.parametrize("players", [10, 16, 30])
def test_another_program_pairs_events_without_byes_or_forfeits_alike(players, tmp_path):
    engines = pytest.importorskip("py4swiss.engines", reason="It has no wheel for this platform.")
    from py4swiss.trf import TrfParser

    for sheet, answer in simulate(entered(players, rounds=5), seed=players, mishaps=0):
        (tmp_path / "event.trf").write_text(trf.write(trf.Report(sheet, "Event")))
        theirs = engines.DutchEngine.generate_pairings(TrfParser.parse(tmp_path / "event.trf"))
        assert [(board.white, board.black) for board in theirs] == pairs(answer)


@pytest.mark.parametrize(
    ("sheet", "reason"),
    [
        (sheet_of(1), "at least two players"),
        (sheet_of(6, "1 4 1-0, 5 2, 3 6"), "Round 1 has no result on boards 2, 3"),
        (sheet_of(4, "1 3 1-0, 4 2 1-0", total=1), "Round 1 was the last"),
        (changed(sheet_of(2), 1, withdrawn=True), "Fewer than two players are available"),
        (sheet_of(2, "1 2 1-0"), "round 2: the players available have all played each other"),
        (sheet_of(3, "1 2 +/-, 3 pairing", "2 full, 1 3 -/-"), "all have had one"),
        (
            sheet_of(4, "1 2 1-0", "3 1 1-0", "1 4 1-0"),
            "Player 1 has played everyone else available",
        ),
        (replace(sheet_of(2), apart=apart((1, 2))), "must be kept apart from"),
        (
            sheet_of(6, *(f"1 {a} 1-0, 2 {b} 1-0, 3 {c} 1-0" for a, b, c in ["456", "564", "645"])),
            "needs the same colour",
        ),
        (
            replace(sheet_of(6), apart=apart(*((a, b) for a in (1, 2, 3) for b in (4, 5, 6)))),
            "every way of pairing would repeat a game, bring together two who must be kept apart",
        ),
    ],
)
def test_a_round_that_cannot_be_paired_is_refused_with_the_reason(sheet, reason):
    with pytest.raises(Refusal, match=reason):
        next_round(sheet)
