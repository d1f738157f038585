from pathlib import Path
from random import Random

import pytest
from gacrux.pairingdutch import pairing_dutch
from gacrux.trf2json import trf2json
from msgspec.structs import replace

from benchmarks.simulated_events import entered, simulate
from games.rules.game import Refusal
from games.rules.tournaments import trf
from games.rules.tournaments.pairing import next_round
from games.rules.tournaments.sheet import Board, Bye, Entrant, Result, System
from tests.games.rules.tournaments.sheets import apart, changed, pairs, sheet_of

CLUB = Path(__file__).with_name("club.trf").read_text(encoding="utf-8")


def written(sheet):
    return trf.write(trf.Report(sheet, "Event"))


def edited(*changes, text=CLUB):
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


def test_a_file_is_read_whole():
    report = trf.read(CLUB)
    assert report.name == 'Ann\'s "Big" night'
    assert report.headers == {"022": "Springfield", "042": "2026/09/01"}
    assert (report.sheet.system, report.sheet.total_rounds) == (System.SWISS, 5)
    details = {"sex": "w", "title": "WFM", "federation": "GER", "fide_id": "90000001"}
    assert report.sheet.entrants[0] == Entrant(
        1, "Müller, Zoë", 2100, details=details | {"born": "1999/01/31"}
    )
    assert report.sheet.entrants[5].requested == {3: Bye.HALF}
    first, second = report.sheet.rounds
    assert first.boards[2] == Board(3, 7, Result.WHITE_BY_FORFEIT)
    assert first.byes == {4: Bye.HALF, 8: Bye.ZERO}
    assert second.boards == (
        Board(3, 1, Result.DRAW),
        Board(8, 6, Result.BLACK_WINS),
        Board(2, 4, Result.WHITE_WINS, rated=False),
    )
    assert second.byes == {5: Bye.PAIRING, 7: Bye.ZERO}


def test_a_players_line_has_fides_columns():
    [line] = [x for x in trf.write(trf.read(CLUB)).split("\r\n") if x.startswith("001    1")]
    columns = {
        (1, 3): "001",
        (5, 8): "   1",
        (10, 10): "w",
        (11, 13): "WFM",
        (15, 47): "Müller, Zoë".ljust(33),
        (49, 52): "2100",
        (54, 56): "GER",
        (58, 68): "   90000001",
        (70, 79): "1999/01/31",
        (81, 84): " 1.5",
        (86, 89): "   2",
        (92, 99): "   5 w 1",
        (102, 109): "   3 b =",
    }
    assert {(first, last): line[first - 1 : last] for first, last in columns} == columns
    assert len(line) == 109


@pytest.mark.parametrize(
    "text",
    [
        edited("\n", "\r\n"),
        edited("\n", "\r"),
        edited("\n", "\r\r\n"),
        edited("\n", " " * 40 + "\n\n"),
        "\N{BYTE ORDER MARK}" + CLUB.rstrip(),
        edited("XXR 5", "142 5", "XXC white1", "152 W\n192 FIDE_DUTCH_2026\n162  W 1.0    D 0.5"),
        edited("XXC white1", "### A comment\nDDD SSSS sTTT NNNN\nXXS WW=1 BD=0.5 PAB=1 ZPB=0"),
        edited("0000 - ", " " * 7, "Z\n", "-\n"),
        edited("0000 - Z\n", "\n", "0000 - Z ", " " * 9),
        edited("7 w +", "7 - +", "3 b -", "3 - -"),
        edited("4 w W", "4 W w", " 1.5 ", " 1,5 "),
        edited("2.5", "2.0"),
        edited("2.5", "2.0", "8 b 1  0000 - H", "8 b 1") + "240 H 003    6",
        edited("Zoë  ", "Zoë", "José   ", "José"),
        edited("Zoë ", "Zoe\N{COMBINING DIAERESIS}"),
        edited("Zoë", "Zoe\N{COMBINING DIAERESIS}"),
    ],
    ids=lambda text: "",
)
def test_other_programs_ways_of_writing_it_read_the_same(text):
    assert trf.read(text) == trf.read(CLUB)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("Dear all,\nhere are the results.", "not a TRF file"),
        (edited("5 w 1", "5 w 0"), "Line 8: in round 1, the results do not go together.* line 12"),
        (edited("5 w 1", "5 b 1"), "Line 8: in round 1, one player should have w"),
        (edited("5 w 1", "6 w 1"), "Line 8: in round 1, the opponents disagree"),
        (edited("5 w 1", "9 w 1"), "Line 8: the opponent in round 1, 9, is not listed"),
        (edited("5 w 1", "1 w 1"), "Line 8: player 1 plays themself"),
        (edited("5 w 1", "5 w Q"), "Line 8: 'Q' in round 1 is not a result"),
        (edited(" 5 w 1", "5 w 1"), "Line 8: columns 90 to 99 should hold round 1"),
        (edited("5 w 1", "5 w  ", "1 b 0", "1 b  ", " 1.5 ", " " * 5), "Line 8: round 1 has no"),
        (edited("2.5", "3.0"), "Line 13: the points are given as 3, but the results add up to 2"),
        (edited("2100", "21o0"), "Line 8: columns 49 to 52 should hold the rating"),
        (edited("1600 ", "16000"), "Line 13: column 53 should be blank"),
        (edited("Player, Sixth ", "Player, Sixth\t"), "Line 13: .* a tab"),
        (edited("001    8", " 001    8"), "Line 15: a player's line should begin with 001"),
        (edited("001    8", "001    7"), "Line 15: starting number 7 is on line 14 too"),
        (edited("001    8", "001    9"), "Line 15: there is a player 9, but no player 8"),
        (CLUB[: CLUB.index("001    8")], "Line 4: there should be 8 players, but 7 follow"),
        (edited("3 b -  0000 - Z", "3 b -  0000 - U"), "Line 14: round 2 has a second pairing"),
        (edited("XXR 5", "XXR 1"), "Line 8: player 1 has a round 2, but there are 1"),
        (edited("XXR 5", "XXR five"), "Line 6: 'five' should be a number"),
        (edited("white1", "green"), "Line 7: the first colour"),
        (edited("Swiss-System", "Round-Robin"), "Line 6: this round robin of 8 cannot have 5"),
        (edited("Swiss-System", "Round-Robin", "XXR 5", ""), "Line 5: Round 1 is not a round of"),
        (CLUB + "142 6", "Line 16: the number of rounds differs from that on line 6"),
        (CLUB + "240 F 003    6", "Line 16: line 13 does not give player 6 this bye"),
        (CLUB + "XXZ 9", "Line 16: there is no player 9"),
        (CLUB + "XXS WW=3", "Line 16: only scoring by"),
        (CLUB + "XXA    1  1.0  1.0", "Line 16: accelerated"),
        (CLUB + "192 FIDE_DUBOV", "Line 16: only the Dutch"),
        (CLUB + "260 004 004    1    2", "Line 16: keeping players apart for only some rounds"),
        (CLUB + "x" * 5001, "Line 16: a line may have 5,000 characters"),
        (CLUB + "\n" * 5000, "more than 5,000 lines"),
    ],
    ids=lambda value: value if len(value) < 90 else "",
)
def test_a_wrong_file_is_refused_naming_the_line(text, fault):
    with pytest.raises(Refusal, match=fault):
        trf.read(text)


def test_what_a_file_leaves_out_is_worked_out():
    sheet = sheet_of(4, "3 1 1-0, 2 4 1-0")
    report = trf.read("\n".join(x for x in written(sheet).splitlines() if x.startswith("001")))
    assert (report.sheet.first_colour, report.sheet.total_rounds) == ("black", 5)
    assert report.notes == ("No XXR line gives the number of rounds, so it is taken to be 5.",)


def test_absences_later_byes_and_forbidden_pairs_are_read_and_written():
    sheet = trf.read(CLUB + "XXZ 7\nXXP 1 2 4\n260 001 005    5    8\n240 F 005    1").sheet
    assert [entrant.number for entrant in sheet.entrants if entrant.withdrawn] == [7]
    assert sheet.entrants[0].requested == {5: Bye.FULL}
    assert sheet.apart == apart((1, 2), (1, 4), (2, 4), (5, 8))
    assert trf.read(written(sheet)).sheet == sheet


def test_a_round_in_progress_is_read_and_written():
    sheet = sheet_of(4, "1 3, 4 2 1-0")
    assert trf.read(written(sheet)).sheet == sheet


def test_a_round_robin_listed_in_advance_is_taken_up_at_the_round_in_progress():
    sheet = sheet_of(4, "1 4 1-0, 2 3 1-0", "4 3, 1 2", "2 4, 3 1", system=System.ROUND_ROBIN)
    assert [r.finished for r in trf.read(written(sheet)).sheet.rounds] == [True, False]


@pytest.mark.parametrize("name", ["a\r\nXXR 1", "a\u2028b\x85c\x0cd\te", "x" * 99, "李\u202e\x1b"])
def test_no_name_breaks_a_line_or_moves_a_column(name):
    sheet = sheet_of(2, "1 2 1-0")
    text = trf.write(trf.Report(changed(sheet, 1, name=name), name, {"022": name}))
    assert all(line.isprintable() for line in text.split("\r\n"))
    read = trf.read(text).sheet
    assert (read.rounds, read.total_rounds) == (sheet.rounds, 9)
    assert read.entrants[0].rating == sheet.entrants[0].rating


@pytest.mark.parametrize("system", System)
@pytest.mark.parametrize("players", [2, 5, 12])
def test_a_simulated_event_survives_a_round_trip_at_every_round(players, system):
    for sheet, _ in simulate(entered(players, system, 6), seed=players, mishaps=0.2):
        read = trf.read(written(sheet)).sheet
        assert (read.system, read.entrants) == (sheet.system, sheet.entrants)
        assert (read.cards(), read.total_rounds) == (sheet.cards(), sheet.total_rounds)


@pytest.mark.parametrize("players", [9, 14, 25])
def test_gacrux_pairs_the_same_from_our_file_by_its_own_reader(players):
    for sheet, answer in simulate(entered(players, rounds=5), seed=players, mishaps=0.15):
        reader = trf2json()
        reader.parse_file(written(sheet), 0)
        assert reader.get_status() == 0
        options = {"experimental": [], "verbose": 0}
        engine = pairing_dutch(reader.get_tournament(1), len(sheet.rounds) + 1, options)
        theirs = [p for bracket in engine.compute_pairing(False) for p in bracket["pairs"]]
        assert {(p["w"], p["b"]) for p in theirs if p["b"]} == set(pairs(answer))


def test_a_damaged_file_is_refused_or_can_be_carried_on_and_written():
    random, accepted = Random(0), 0
    whole = written(replace(trf.read(CLUB + "XXZ 7\n240 F 005 1").sheet, apart=apart((1, 2))))
    for _ in range(600):
        at = random.randrange(len(whole))
        damage = random.choice(["", " ", "\n", "0", "9", "w", "=", "U", "²", "ß", "\0"])
        try:
            report = trf.read(whole[:at] + damage + whole[at + random.randrange(3) :])
            next_round(report.sheet)
        except Refusal:
            continue
        accepted += 1
        assert trf.read(trf.write(report)).sheet.cards() == report.sheet.cards()
    assert 50 < accepted < 550
