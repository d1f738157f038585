"""How each person has done, kept in step with their seats by the journal."""

from datetime import timedelta

from django.db import models
from django.utils import timezone

from accounts.models import User
from games.rules import ratings
from games.rules.catalogue import RULES


class Tally(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="tallies", db_index=False)
    kind = models.CharField(max_length=16)
    won = models.PositiveIntegerField(default=0)
    lost = models.PositiveIntegerField(default=0)
    drawn = models.PositiveIntegerField(default=0)

    class Meta:
        verbose_name_plural = "tallies"
        constraints = [models.UniqueConstraint(fields=["user", "kind"], name="one_tally_a_kind")]

    def __str__(self) -> str:
        return f"+{self.won} -{self.lost} ={self.drawn}"


class Rating(models.Model):
    """As it stood after the person's last rated game in this pool."""

    user = models.ForeignKey(User, models.CASCADE, related_name="ratings", db_index=False)
    kind = models.CharField(max_length=16)
    pool = models.CharField(max_length=16)
    value = models.FloatField()
    deviation = models.FloatField()
    volatility = models.FloatField()
    experience = models.PositiveIntegerField(default=0)
    games = models.PositiveIntegerField()
    rated_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "kind", "pool"], name="one_rating_a_pool")
        ]
        indexes = [models.Index(fields=["pool", "value", "games"], name="leaders_of_a_pool")]

    def __str__(self) -> str:
        return f"{self.pool} {self.value:.0f}"

    def now(self) -> ratings.Rating:
        """Less certain for each day since."""
        stored = ratings.Rating(self.value, self.deviation, self.volatility, self.experience)
        idle_days = (timezone.now() - self.rated_at) / timedelta(days=1)
        return RULES[self.kind].rating_now(stored, idle_days)
