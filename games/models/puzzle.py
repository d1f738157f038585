"""None of these is in the admin, where staff could read a solution before answering."""

from django.db import models
from django.utils import timezone

from accounts.models import User


class Bank(models.TextChoices):
    """Each game's daily puzzles, and the trainer's, which so can never give one of those away."""

    CHESS = "chess"
    BACKGAMMON = "backgammon"
    TRAINING = "training"


class Puzzle(models.Model):
    """Never changed once it is stored."""

    key = models.CharField(max_length=32, unique=True)  # Lichess's id, or a digest of the position
    bank = models.CharField(max_length=16, choices=Bank)
    rating = models.PositiveSmallIntegerField(default=0)
    body = models.TextField()  # JSON, with the solution

    class Meta:
        indexes = [models.Index(fields=["bank", "rating", "id"], name="puzzles_by_rating")]

    def __str__(self) -> str:
        return self.key


class DailyPuzzle(models.Model):
    """Written by whichever worker is asked first, and so the same on all of them."""

    kind = models.CharField(max_length=16)
    day = models.DateField()
    puzzle = models.ForeignKey(Puzzle, models.PROTECT, related_name="days")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kind", "day"], name="one_puzzle_a_day")]

    def __str__(self) -> str:
        return f"{self.kind} {self.day}"


class DailyAnswer(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="daily_answers", db_index=False)
    daily = models.ForeignKey(DailyPuzzle, models.CASCADE, related_name="answers")
    played = models.TextField()  # JSON
    correct = models.BooleanField()
    answered_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "daily"], name="one_answer_a_day")]

    def __str__(self) -> str:
        return f"of user {self.user_id}"


class Solver(models.Model):
    """Someone's standing in the trainer."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="solver")
    rating = models.FloatField()
    deviation = models.FloatField()
    volatility = models.FloatField()
    attempts = models.PositiveIntegerField(default=0)
    solved = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.rating:.0f}"


class TrainingAnswer(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="training_answers", db_index=False)
    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="+")
    correct = models.BooleanField()  # the first time
    answered_at = models.DateTimeField(default=timezone.now)  # the last time

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "puzzle"], name="one_rated_answer")]

    def __str__(self) -> str:
        return f"of user {self.user_id}"
