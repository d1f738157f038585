"""What backgammon keeps beside its journal."""

from django.db import models

from accounts.models import User
from games.models.game import Game


class SpentTip(models.Model):
    """A chain whose links were revealed in one match would show the dice of another."""

    user = models.ForeignKey(User, models.CASCADE, related_name="spent_tips", db_index=False)
    tip = models.CharField(max_length=64)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "tip"], name="one_match_a_chain")]

    def __str__(self) -> str:
        return self.tip


class Signature(models.Model):
    """A player's signature of one event, kept until it goes into the match's record."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="signatures", db_index=False)
    seat = models.PositiveSmallIntegerField()
    n = models.PositiveIntegerField()
    sig = models.CharField(max_length=128)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "seat", "n"], name="one_signature_an_event")
        ]

    def __str__(self) -> str:
        return f"{self.game_id} seat {self.seat} event {self.n}"


class SealedRecord(models.Model):
    """A finished match's record, as the server signed it."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="record")
    text = models.TextField()  # JSON

    def __str__(self) -> str:
        return self.game_id
