"""The shipped puzzles, the command that makes them, and how answers are judged."""

import io
from random import Random

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from games.bots.backgammon import availability
from games.bots.chess import programs
from games.models import Bank, Puzzle
from games.puzzles import banks, daily
from games.puzzles.chess import ChessPuzzle, play
from games.puzzles.judging import Reply
from games.rules.backgammon import board
from games.rules.game import Refusal
from tests.support.puzzles import BACK_RANK


def generate(*arguments):
    call_command("generate_puzzles", *map(str, arguments), stdout=(out := io.StringIO()))
    return out.getvalue()


def test_a_year_of_different_puzzles_is_shipped_for_each_game():
    assert len(banks.shipped(Bank.CHESS)) == len(banks.shipped(Bank.BACKGAMMON)) == 366
    keys = [banks.key_of(problem) for bank in Bank for problem in banks.shipped(bank)]
    assert len(set(keys)) == len(keys)


def test_the_write_lock_is_held_for_a_few_rows_at_a_time_and_for_no_reading(transactional_db):
    locked = []

    def note(execute, sql, *arguments):
        result = execute(sql, *arguments)
        if sql.startswith("INSERT"):
            locked.append(Puzzle.objects.count())
        elif "COUNT" not in sql and sql.startswith("SELECT"):
            assert not connection.in_atomic_block
        return result

    with connection.execute_wrapper(note):
        banks.stock(Bank.BACKGAMMON)
    assert locked == [*range(banks.ROWS_AT_ONCE, 366, banks.ROWS_AT_ONCE), 366]


@pytest.mark.parametrize("bank", [Bank.CHESS, Bank.TRAINING])
def test_each_chess_solution_is_legal_and_few_are_mates_in_one(bank):
    problems = banks.shipped(bank)
    for problem in problems:
        assert problem.board().is_valid()
        assert problem.judge(problem.moves[1::2]).correct
    assert sum(len(problem.moves) == 2 for problem in problems) <= len(problems) / 4


def test_each_backgammon_puzzle_has_one_play_that_leads_clearly():
    random = Random(1)
    for problem in banks.shipped(Bank.BACKGAMMON):
        card = problem.card("id", daily.today())
        hops = random.choice(card.legal)
        scored = problem.scored(problem.judge(hops), {})
        assert scored.answers[0].loss == 0
        assert scored.answers[1].loss >= 0.04
        reached, best = (board.play(card.pos, card.turn, card.dice, h) for h in (hops, scored.best))
        assert scored.correct == (reached == best) == (scored.loss == 0)


def test_any_mate_counts():
    assert BACK_RANK.judge(["e2e8"]) == Reply("d8e8")
    assert BACK_RANK.judge(["e2e8", "e1e8"]).correct
    assert BACK_RANK.judge(["e2e8", "a4e8"]).correct
    assert not BACK_RANK.judge(["e2e8", "h2h3"]).correct
    assert not BACK_RANK.judge(["a4e8", "e2e8"]).correct
    sooner = ChessPuzzle("7k/p7/6K1/8/8/8/8/1R6 b - - 0 1", ["a7a6", "b1b2", "a6a5", "b2b8"], 900)
    assert sooner.judge(["b1b8"]).correct


def test_castling_has_two_spellings_and_promotion_one():
    castles = ChessPuzzle("5k2/p7/8/8/8/8/8/4K2R b K - 0 1", ["a7a6", "e1g1"], 900)
    assert castles.judge(["e1h1"]) == castles.judge(["e1g1"])
    promotes = ChessPuzzle("8/p3P3/3k4/8/8/8/8/4K3 b - - 0 1", ["a7a6", "e7e8n"], 900)
    assert promotes.judge(["e7e8n"]).correct
    assert not promotes.judge(["e7e8q"]).correct


@pytest.mark.parametrize("uci", ["", "0000", "e2e2", "e2e9", "a6a5", "Q@e4", "e2e8q", "\x00"])
def test_what_is_not_a_legal_move_is_refused(uci):
    with pytest.raises(Refusal, match="not a legal move"):
        play(BACK_RANK.board(), uci)


@pytest.mark.skipif(not programs.stockfish(), reason="Stockfish is not installed.")
def test_the_command_makes_the_shipped_chess_puzzles(tmp_path):
    generate("training", "--seed", 2, "--count", 1, "--output", tmp_path / "made")
    origin, made = (tmp_path / "made").read_text().splitlines()
    shipped = (banks.SHIPPED / "training.jsonl").read_text().splitlines()
    assert '"checked_at":"depth 14"' in origin
    assert (made == shipped[1]) == (origin == shipped[0])  # another Stockfish finds others
    with pytest.raises(CommandError, match="exists"):
        generate("chess", "--output", tmp_path / "made")


@pytest.mark.skipif(not availability.ENGINE, reason="bgsage is not installed.")
def test_the_command_adds_backgammon_puzzles_to_the_site(db, monkeypatch):
    monkeypatch.setattr("chesssite.installation.migrate", lambda: None)
    assert generate("backgammon", "--seed", 3, "--count", 1).endswith("3 ply\nadded 1\n")
    assert Puzzle.objects.filter(bank=Bank.BACKGAMMON).count() == 367
    *_others, second, best = sorted(banks.problem_of(Puzzle.objects.latest("pk")).equities)
    assert best - second >= 0.04


def test_the_command_says_what_it_lacks(monkeypatch):
    monkeypatch.setattr(programs, "stockfish", lambda: None)
    with pytest.raises(CommandError, match="need Stockfish"):
        generate("training")
