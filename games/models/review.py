from django.db import models
from django.db.models import Q
from django.db.models.functions import Now

from accounts.models import User
from games.models.game import Game

MAX_ENGINE_LENGTH = 60


class Review(models.Model):
    """A request for an engine's opinion of a finished game, and in the end that opinion."""

    class State(models.TextChoices):
        WAITING = "waiting"  # or being worked on
        DONE = "done"
        FAILED = "failed"

    class Hitch(models.TextChoices):
        """Why it is put off, or has failed."""

        ENGINE = "engine"
        EMPTY = "empty"  # nobody moved
        IN_PLAY = "in_play"  # a game in progress has the same position

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="review")
    asked_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    asked_at = models.DateTimeField(db_default=Now())
    state = models.CharField(max_length=8, choices=State, default=State.WAITING)
    hitch = models.CharField(max_length=8, choices=Hitch, blank=True)
    failures = models.PositiveSmallIntegerField(default=0)
    # Nobody may take it until then: a worker holds it, or it has been put off.
    free_at = models.DateTimeField(db_default=Now())
    lease = models.UUIDField(null=True)
    engine = models.CharField(max_length=MAX_ENGINE_LENGTH, blank=True)
    examined = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)
    # JSON. While waiting it has the engine's findings so far, and when done the report.
    text = models.TextField(default="[]")

    class Meta:
        indexes = [
            models.Index(fields=["asked_at"], condition=Q(state="waiting"), name="waiting_reviews")
        ]

    def __str__(self) -> str:
        return self.game_id
