"""One puzzle a UTC day for each game: first answers, streaks and statistics."""

from datetime import date, timedelta
from typing import Any

from django.db.models import Count, F, Max
from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec import Struct

from games.models import Bank, DailyAnswer, DailyPuzzle, Puzzle
from games.puzzles import banks
from games.puzzles.judging import Reply, Verdict
from games.rules.game import Refusal

DAY = timedelta(days=1)
GRACE = timedelta(hours=1)  # for someone who was still thinking at midnight


class Stats(Struct, frozen=True):
    attempts: int
    solved: int


class Sheet(Struct, frozen=True):
    """A day's puzzle, as one person sees it."""

    puzzle: Any
    stats: Stats
    streak: int
    yours: Any  # None until they have answered


def today() -> date:
    return timezone.now().date()


def find(kind: str, day: date) -> DailyPuzzle | None:
    return DailyPuzzle.objects.select_related("puzzle").filter(kind=kind, day=day).first()


def choose(kind: str, day: date) -> DailyPuzzle:
    """The day's puzzle. If it has none yet, that is an unused one, or else the longest rested."""
    if found := find(kind, day):
        return found
    banks.stock(Bank(kind))
    rested = Puzzle.objects.filter(bank=kind).alias(last=Max("days__day"))
    # By key, which scatters those that came from one game.
    puzzle = rested.order_by(F("last").asc(nulls_first=True), "key")[0]
    return DailyPuzzle.objects.get_or_create(kind=kind, day=day, defaults={"puzzle": puzzle})[0]


def show(daily: DailyPuzzle, user_id: int | None) -> Sheet:
    problem = banks.problem_of(daily.puzzle)
    own = daily.answers.filter(user=user_id).first() if user_id else None
    tally = list(daily.answers.values_list("played", "correct").annotate(Count("pk")))
    counts = {played: count for played, _correct, count in tally}
    solved = sum(count for _played, correct, count in tally if correct)
    return Sheet(
        problem.card(daily.puzzle.key, daily.day),
        Stats(sum(counts.values()), solved),
        streak(daily.kind, user_id) if user_id else 0,
        problem.scored(Verdict(own.played, own.correct), counts) if own else None,
    )


def answer(user_id: int, kind: str, day: date | None, played: Any) -> tuple[Sheet, bool] | Reply:
    """To the puzzle of `day`, by default today. True if they had answered. Raises Refusal."""
    daily = _open(kind, day or today())
    verdict = banks.problem_of(daily.puzzle).judge(played)
    if isinstance(verdict, Verdict):
        _row, is_first = daily.answers.get_or_create(
            user_id=user_id, defaults={"played": verdict.played, "correct": verdict.correct}
        )
        return show(daily, user_id), not is_first
    if daily.answers.filter(user=user_id).exists():
        return show(daily, user_id), True
    return verdict


def _open(kind: str, day: date) -> DailyPuzzle:
    now = timezone.now()
    if day == now.date():
        return choose(kind, day)
    if day == (now - GRACE).date() and (yesterdays := find(kind, day)):
        return yesterdays
    raise Refusal(_("That is not today's puzzle, so nothing was recorded. Load the new one."))


def streak(kind: str, user_id: int) -> int:
    """Consecutive days solved, up to today or, while today's is unanswered, yesterday."""
    answers = DailyAnswer.objects.filter(user=user_id, daily__kind=kind)
    solved = dict(answers.values_list("daily__day", "correct"))
    last = today() if today() in solved else today() - DAY
    days = 0
    while solved.get(last - days * DAY):
        days += 1
    return days
