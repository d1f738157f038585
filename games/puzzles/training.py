"""The chess trainer: puzzles near the solver's rating, which each first answer moves."""

from collections.abc import Sequence
from random import Random

import msgspec
from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec import Struct

from games.models import Bank, Puzzle, Solver, TrainingAnswer
from games.puzzles import banks
from games.puzzles.chess import Card, ChessPuzzle, Scored
from games.puzzles.judging import Reply
from games.rules import ratings
from games.rules.game import Refusal

START = ratings.Rating(1200, 350)
PUZZLE_DEVIATION = 80
SPREAD = 100  # either side of the solver's rating, so that two of a strength get different puzzles


class Standing(Struct, frozen=True):
    rating: int
    provisional: bool
    attempts: int
    solved: int


class Sheet(Struct, frozen=True, rename="camel"):
    puzzle: Card
    standing: Standing
    yours: Scored | None = None
    # Told afterwards, since it hints at the solution's length.
    puzzle_rating: int | None = None
    change: int | None = None  # None for a puzzle that they have met before


def show(user_id: int | None) -> Sheet:
    """The same puzzle until it is answered, and the same first one before and after joining."""
    banks.stock(Bank.TRAINING)
    solver = Solver.objects.filter(user=user_id).first() or Solver(**_columns(START))
    offset = Random(f"{user_id} {solver.attempts}").randint(-SPREAD, SPREAD)
    level = round(solver.rating) + (offset if solver.attempts else 0)
    puzzle = _nearest_unseen(user_id, level) or _longest_ago(user_id)
    return Sheet(_problem(puzzle).card(puzzle.key, None), _standing(solver))


def answer(user_id: int, key: str, own_moves: Sequence[str]) -> Sheet | Reply:
    """Raises Refusal."""
    puzzle = Puzzle.objects.filter(bank=Bank.TRAINING, key=key).first()
    if puzzle is None:
        raise Refusal(_("The trainer has no such puzzle."))
    problem = _problem(puzzle)
    verdict = problem.judge(own_moves)
    if isinstance(verdict, Reply):
        return verdict
    solver, change = _record(user_id, puzzle, verdict.correct)
    scored = problem.scored(verdict, {})
    return Sheet(problem.card(key, None), _standing(solver), scored, puzzle.rating, change)


def _nearest_unseen(user_id: int | None, level: int) -> Puzzle | None:
    """Two walks along the index, each of which passes over only what this solver has seen."""
    seen = TrainingAnswer.objects.filter(user=user_id, puzzle=OuterRef("pk"))
    unseen = Puzzle.objects.filter(~Exists(seen), bank=Bank.TRAINING)
    above = unseen.filter(rating__gte=level).order_by("rating", "pk")[:1]
    below = unseen.filter(rating__lt=level).order_by("-rating", "-pk")[:1]
    return min([*above, *below], key=lambda puzzle: abs(puzzle.rating - level), default=None)


def _longest_ago(user_id: int | None) -> Puzzle:
    answers = TrainingAnswer.objects.filter(user=user_id).select_related("puzzle")
    return answers.earliest("answered_at").puzzle


@transaction.atomic
def _record(user_id: int, puzzle: Puzzle, correct: bool) -> tuple[Solver, int | None]:
    solver, _new = Solver.objects.select_for_update().get_or_create(
        user_id=user_id, defaults=_columns(START)
    )
    if TrainingAnswer.objects.filter(user=user_id, puzzle=puzzle).update(
        answered_at=timezone.now()
    ):
        return solver, None
    TrainingAnswer.objects.create(user_id=user_id, puzzle=puzzle, correct=correct)
    before = _rating(solver)
    after = ratings.after_game(before, ratings.Rating(puzzle.rating, PUZZLE_DEVIATION), correct)
    solver = Solver(
        user_id, attempts=solver.attempts + 1, solved=solver.solved + correct, **_columns(after)
    )
    solver.save()
    return solver, round(after.value) - round(before.value)


def _problem(puzzle: Puzzle) -> ChessPuzzle:
    return msgspec.json.decode(puzzle.body, type=ChessPuzzle)


def _columns(rating: ratings.Rating) -> dict[str, float]:
    return {"rating": rating.value, "deviation": rating.deviation, "volatility": rating.volatility}


def _rating(solver: Solver) -> ratings.Rating:
    return ratings.Rating(solver.rating, solver.deviation, solver.volatility)


def _standing(solver: Solver) -> Standing:
    provisional = _rating(solver).provisional
    return Standing(round(solver.rating), provisional, solver.attempts, solver.solved)
