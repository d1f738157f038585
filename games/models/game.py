import re
import string

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _

from accounts.models import User

ID_LENGTH = 8
_LISTED = ["started_at", "id", "begun_by"]
is_game_id = re.compile(rf"[A-Za-z0-9]{{{ID_LENGTH}}}").fullmatch


def new_game_id() -> str:
    return get_random_string(ID_LENGTH, string.ascii_letters + string.digits)


def computer_name(level: str) -> str:
    names = {"easy": _("Computer (easy)"), "medium": _("Computer (medium)")}
    return str(names.get(level, _("Computer (hard)")))


class Game(models.Model):
    """A game's terms and its result. What happened in it is in its entries."""

    id = models.CharField(primary_key=True, max_length=12, default=new_game_id, editable=False)
    kind = models.CharField(_("kind"), max_length=16)
    terms = models.JSONField(_("terms"), blank=True)
    pool = models.CharField(_("speed"), max_length=16)  # which rating it is, or would be, for
    rated = models.BooleanField(_("rated"), default=False)
    spectating = models.BooleanField(_("may be watched"), default=True)
    started_at = models.DateTimeField(_("started"), default=timezone.now)
    ended_at = models.DateTimeField(_("ended"), null=True, blank=True)
    winner = models.PositiveSmallIntegerField(_("winning seat"), null=True, blank=True)
    reason = models.CharField(_("ended by"), max_length=40, blank=True)
    score = models.JSONField(_("score"), null=True, blank=True)  # by seat, of a match to points
    # The id of the user who offered or imported it. With this in their indexes, lists pass over a
    # school's worth of games that a visitor may not see, and read none of them.
    begun_by = models.BigIntegerField(null=True, editable=False)
    # A game from a file. Its seats have names, and no users.
    imported = models.BooleanField(_("imported"), default=False)
    # It goes with them: its tags may name them, and without them a pupil's would be public.
    imported_by = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="+")
    tags = models.JSONField(_("tags"), default=dict, blank=True)

    class Meta:
        verbose_name = _("game")
        verbose_name_plural = _("games")
        indexes = [
            models.Index(fields=["started_at"], condition=Q(ended_at=None), name="live_games"),
            models.Index(fields=_LISTED, name="games_in_order"),
            models.Index(fields=["pool", *_LISTED], name="games_at_a_speed"),
            models.Index(fields=_LISTED, condition=Q(winner=None), name="unwon_games"),
            models.Index(fields=_LISTED, condition=Q(imported=True), name="imported_games"),
            # All that the admin filters by, so that counting for its pages reads no game.
            models.Index(fields=["pool", "rated", "imported", "ended_at"], name="games_to_count"),
        ]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.id])


class Seat(models.Model):
    class Outcome(models.TextChoices):
        WON = "won", _("won")
        LOST = "lost", _("lost")
        DRAWN = "drawn", _("drawn")

    game = models.ForeignKey(Game, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    # Deleting a person must not take their opponents' games with it.
    user = models.ForeignKey(User, models.PROTECT, null=True, related_name="seats", db_index=False)
    bot = models.CharField(max_length=8, blank=True)  # the computer's level, in place of a user
    name = models.CharField(max_length=255, blank=True)  # in an imported game, likewise
    live = models.BooleanField(default=True)
    outcome = models.CharField(max_length=5, choices=Outcome, blank=True)
    # A copy of the game's, so that one index lists a person's games in order.
    started_at = models.DateTimeField()
    # The player's rating as the game began and, if the game was rated, as it ended.
    rating = models.FloatField(null=True)
    deviation = models.FloatField(null=True)
    volatility = models.FloatField(null=True)
    experience = models.PositiveIntegerField(default=0)
    rating_after = models.FloatField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="one_player_a_seat"),
            models.UniqueConstraint(
                fields=["user"], condition=Q(live=True), name="one_live_game_a_person"
            ),
        ]
        indexes = [
            # Wide, so that a search of a person's games reads none of the seats it passes over.
            models.Index(
                fields=["user", "started_at", "game", "outcome", "number", "live", "name"],
                name="games_of_a_person",
            )
        ]

    def __str__(self) -> str:
        return f"{self.game_id} seat {self.number}"

    @property
    def player_name(self) -> str:
        if self.user:
            return self.user.name
        return computer_name(self.bot) if self.bot else self.name


class Entry(models.Model):
    """One row of a game's history: the events of one action. Entry 0 marks the start."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="entries", db_index=False)
    seq = models.PositiveIntegerField()
    at_ms = models.BigIntegerField()  # play time, as is the deadline
    events = models.TextField()  # JSON, which only the game's rules read
    deadline_ms = models.BigIntegerField(null=True)

    class Meta:
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(fields=["game", "seq"], name="one_history_a_game")]

    def __str__(self) -> str:
        return f"{self.game_id} #{self.seq}"
