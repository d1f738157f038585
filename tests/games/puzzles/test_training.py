from random import Random

import pytest
from msgspec.structs import replace

from accounts.models import User
from games.models import Bank, Solver
from games.puzzles import banks, daily, training
from games.rules.game import Refusal
from tests.support.puzzles import BACK_RANK

RIGHT, WRONG = ["e2e8", "e1e8"], ["h2h3"]


@pytest.fixture
def stock(db, monkeypatch):
    """Puzzles of these ratings, each named after its own, in place of the shipped ones."""
    monkeypatch.setattr(banks, "stock", lambda bank: None)
    return lambda ratings: banks.add(
        Bank.TRAINING, [(str(rating), replace(BACK_RANK, rating=rating)) for rating in ratings]
    )


@pytest.mark.parametrize("strength", [700, 2200])
def test_the_trainer_finds_a_solvers_level(stock, strength):
    ann = User.objects.create_user("Ann", pk=1_000_000)  # which seeds the trainer's choices
    stock(range(400, 2800, 8))
    random, served = Random(2), []
    for _puzzle in range(35):
        key = training.show(ann.pk).puzzle.id
        served.append(int(key))
        solves = random.random() < 1 / (1 + 10 ** ((int(key) - strength) / 400))
        training.answer(ann.pk, key, RIGHT if solves else WRONG)
    assert len(set(served)) == len(served)
    assert all(abs(rating - strength) < 400 for rating in served[-10:])


def test_a_puzzle_comes_again_only_when_all_have_and_is_then_unrated(stock, ann):
    stock([500, 1200, 2900])
    sheets = [training.answer(ann.pk, training.show(ann.pk).puzzle.id, RIGHT) for _n in range(6)]
    keys = [sheet.puzzle.id for sheet in sheets]
    assert keys == ["1200", "500", "2900"] * 2
    assert [sheet.change is None for sheet in sheets] == [False] * 3 + [True] * 3
    assert sheets[-1].standing == sheets[2].standing


def test_a_puzzle_stays_until_it_is_answered_even_through_joining(client, ann):
    first = client.get("/puzzles/trainer/").context["data"]
    client.force_login(ann)
    assert client.get("/puzzles/trainer/").context["data"] == first
    assert (first["yours"], first["puzzleRating"]) == (None, None)
    assert not Solver.objects.exists()


def test_the_trainer_never_judges_a_daily_puzzle(ann):
    today = daily.choose("chess", daily.today()).puzzle
    with pytest.raises(Refusal, match="no such puzzle"):
        training.answer(ann.pk, today.key, banks.problem_of(today).moves[1:2])
