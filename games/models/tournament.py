"""Tournaments. Only `games.tournaments` writes these rows."""

from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Classroom, User
from games.models.game import Game, new_game_id
from games.rules.tournaments import sheet

MAX_ENTRANTS = 500
MAX_ROUND_ROBIN_ENTRANTS = 30
MAX_ROUNDS = 30
MAX_RATING = 9999
DAY_S = 24 * 60 * 60


def _between(least: int, most: int) -> list[MinValueValidator | MaxValueValidator]:
    return [MinValueValidator(least), MaxValueValidator(most)]


class Tournament(models.Model):
    class System(models.TextChoices):
        SWISS = "swiss", _("Swiss")
        ROUND_ROBIN = "round_robin", _("Round robin")
        DOUBLE_ROUND_ROBIN = "double_round_robin", _("Double round robin")
        ARENA = "arena", _("Arena")

    class Audience(models.TextChoices):
        ANYONE = "anyone", _("Anyone")
        LINK = "link", _("Anyone who has the link")
        CLASS = "class", _("A class")

    class State(models.TextChoices):
        OPEN = "open", _("Not started")
        RUNNING = "running", _("In progress")
        FINISHED = "finished", _("Finished")
        CANCELLED = "cancelled", _("Cancelled")

    id = models.CharField(primary_key=True, max_length=12, default=new_game_id, editable=False)
    name = models.CharField(_("name"), max_length=100)
    description = models.TextField(_("description"), max_length=1000, blank=True)
    system = models.CharField(_("system"), max_length=18, choices=System, default=System.SWISS)
    audience = models.CharField(_("for"), max_length=6, choices=Audience, default=Audience.ANYONE)
    # If the class is deleted, its events are left to staff and their own people.
    classroom = models.ForeignKey(
        Classroom, models.SET_NULL, null=True, blank=True, related_name="+", verbose_name=_("class")
    )
    organiser = models.ForeignKey(
        User, models.SET_NULL, null=True, blank=True, related_name="+", verbose_name=_("organiser")
    )

    kind = models.CharField(_("kind"), max_length=16, default="chess")
    terms = models.JSONField(_("terms"), default=dict, blank=True)
    rated = models.BooleanField(_("rated"), default=False)
    over_the_board = models.BooleanField(
        _("over the board"),
        default=False,
        help_text=_("No game is played on the site. The arbiter types in the results."),
    )
    # A round robin's follows from its entrants, and is set as it starts.
    rounds = models.PositiveSmallIntegerField(_("rounds"), default=5)
    minutes = models.PositiveSmallIntegerField(
        _("length in minutes"), default=45, validators=_between(1, 12 * 60)
    )
    starts_at = models.DateTimeField(
        _("starts"), null=True, blank=True, help_text=_("Leave empty to start it by hand.")
    )
    break_s = models.PositiveIntegerField(
        _("seconds between rounds"),
        null=True,
        blank=True,
        validators=_between(0, 7 * DAY_S),
        help_text=_("Leave empty to start each round by hand."),
    )
    no_show_s = models.PositiveIntegerField(
        _("seconds to wait for a player"),
        default=120,
        validators=_between(1, 7 * DAY_S),
        help_text=_("Whoever is not online and free by then forfeits."),
    )
    half_point_byes = models.PositiveSmallIntegerField(
        _("half-point byes"),
        default=1,
        validators=_between(0, MAX_ROUNDS),
        help_text=_("How many a player may take. Further ones, and the last round, score nothing."),
    )
    first_colour = models.CharField(max_length=5, default="white", editable=False)
    headers = models.JSONField(default=dict, editable=False)  # of the TRF file it came from

    state = models.CharField(_("state"), max_length=9, choices=State, default=State.OPEN)
    round = models.PositiveSmallIntegerField(_("round"), default=0)  # the last one paired
    # Play time, like every `_ms`: when the next round is paired, or the arena ends.
    due_ms = models.BigIntegerField(null=True, editable=False)
    leased_ms = models.BigIntegerField(default=0, editable=False)  # one worker pairs until then
    trouble = models.TextField(blank=True, editable=False)  # why the timer could not pair
    version = models.PositiveIntegerField(default=0, editable=False)  # rises with every change
    created_at = models.DateTimeField(_("created"), default=timezone.now, editable=False)
    started_at = models.DateTimeField(_("started"), null=True, editable=False)
    ended_at = models.DateTimeField(_("ended"), null=True, editable=False)

    class Meta:
        verbose_name = _("tournament")
        verbose_name_plural = _("tournaments")
        indexes = [models.Index(fields=["state", "created_at"], name="tournaments_in_a_state")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.id])

    def clean(self) -> None:
        errors: dict[str, Any] = {}
        if self.audience != self.Audience.CLASS:
            self.classroom = None
        elif self.classroom_id is None:
            errors["classroom"] = _("Choose a class.")
        if self.is_arena and self.over_the_board:
            errors["over_the_board"] = _("An arena is played on the site.")
        if self.is_swiss and self.rounds is not None and not 1 <= self.rounds <= MAX_ROUNDS:
            errors["rounds"] = _("A Swiss has 1 to %d rounds.") % MAX_ROUNDS
        if errors:
            raise ValidationError(errors)

    @property
    def is_arena(self) -> bool:
        return self.system == self.System.ARENA

    @property
    def is_swiss(self) -> bool:
        return self.system == self.System.SWISS

    @property
    def is_round_robin(self) -> bool:
        return not (self.is_arena or self.is_swiss)

    @property
    def is_over(self) -> bool:
        return self.state in (self.State.FINISHED, self.State.CANCELLED)


class Entrant(models.Model):
    class Status(models.TextChoices):
        PLAYING = "playing", _("playing")
        WITHDRAWN = "withdrawn", _("withdrawn")  # in an arena, paused
        ABSENT = "absent", _("absent")  # missed a game on the site, so is not paired
        REMOVED = "removed", _("removed")  # only the arbiter can bring them back

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="entrants", db_index=False
    )
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="tournament_entries")
    name = models.CharField(_("name"), max_length=100, blank=True)  # in place of a user
    rating = models.PositiveSmallIntegerField(_("rating"), default=0)  # 0 for none
    # The starting number. There is none before the start, nor for someone removed by then.
    number = models.PositiveSmallIntegerField(_("starting number"), null=True)
    status = models.CharField(_("status"), max_length=9, choices=Status, default=Status.PLAYING)
    byes = models.JSONField(default=dict)  # those asked for: {"3": "half"}
    details = models.JSONField(default=dict)  # from a TRF file
    joined_at = models.DateTimeField(_("joined"), default=timezone.now)

    class Meta:
        default_permissions = ()
        verbose_name = _("entrant")
        verbose_name_plural = _("entrants")
        constraints = [
            models.UniqueConstraint(fields=["tournament", "user"], name="one_entry_a_person"),
            models.UniqueConstraint(fields=["tournament", "number"], name="one_entrant_a_number"),
        ]

    def __str__(self) -> str:
        return self.player_name

    @property
    def player_name(self) -> str:
        return self.user.name if self.user else self.name or str(_("Deleted player"))

    @property
    def is_playing(self) -> bool:
        return self.status == self.Status.PLAYING


class Board(models.Model):
    """Two entrants in a round or, with no `black`, one entrant's bye."""

    class Result(models.TextChoices):
        WHITE_WINS = sheet.Result.WHITE_WINS.value, "1\N{EN DASH}0"
        DRAW = sheet.Result.DRAW.value, "½\N{EN DASH}½"
        BLACK_WINS = sheet.Result.BLACK_WINS.value, "0\N{EN DASH}1"
        WHITE_BY_FORFEIT = sheet.Result.WHITE_BY_FORFEIT.value, _("White wins by forfeit")
        BLACK_BY_FORFEIT = sheet.Result.BLACK_BY_FORFEIT.value, _("Black wins by forfeit")
        DOUBLE_FORFEIT = sheet.Result.DOUBLE_FORFEIT.value, _("Both forfeit")

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="boards", db_index=False
    )
    round = models.PositiveSmallIntegerField(_("round"))  # an arena has only round 1
    number = models.PositiveIntegerField(_("board"))  # from 1 in each round; byes come last
    white = models.ForeignKey(Entrant, models.CASCADE, related_name="+")
    black = models.ForeignKey(Entrant, models.CASCADE, null=True, related_name="+")
    bye = models.CharField(max_length=7, blank=True)  # a sheet.Bye
    result = models.CharField(_("result"), max_length=7, choices=Result, blank=True)
    rated = models.BooleanField(default=True)  # in TRF's sense, which is not the site's
    over_the_board = models.BooleanField(_("over the board"), default=False)
    game = models.OneToOneField(Game, models.SET_NULL, null=True, related_name="board")
    plies = models.PositiveIntegerField(null=True)  # of a game that ended on the site
    # While its game waits to start: until when, and who has been online and free meanwhile.
    forfeit_ms = models.BigIntegerField(null=True)
    white_came = models.BooleanField(default=False)
    black_came = models.BooleanField(default=False)

    PENDING = Q(result="", bye="")

    class Meta:
        default_permissions = ()
        verbose_name = _("board")
        verbose_name_plural = _("boards")
        constraints = [
            # So a round cannot be paired twice.
            models.UniqueConstraint(
                fields=["tournament", "round", "number"], name="one_pairing_a_board"
            )
        ]
        indexes = [
            models.Index(
                fields=["tournament"], condition=Q(result="", bye=""), name="pending_boards"
            )
        ]

    def __str__(self) -> str:
        return f"{self.round}.{self.number}"


class Ruling(models.Model):
    """A line of a tournament's log: what an arbiter did. It copies nobody's name."""

    class Action(models.TextChoices):
        RESULT = "result", _("Result entered")
        CORRECTION = "correction", _("Result corrected")
        REPLAY = "replay", _("To be played again")
        MOVES = "moves", _("Moves entered")
        OVER_THE_BOARD = "over_the_board", _("Moved to a real board")
        ONLINE = "online", _("Moved to the site")
        ADD = "add", _("Player added")
        RENAME = "rename", _("Player renamed")
        REMOVE = "remove", _("Player removed")
        WITHDRAW = "withdraw", _("Player withdrawn")
        RETURN = "return", _("Player brought back")
        BYE = "bye", _("Bye changed")
        ROUND = "round", _("Round started")
        CHANGE = "change", _("Settings changed")
        FINISH = "finish", _("Finished")
        CANCEL = "cancel", _("Cancelled")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="rulings")
    at = models.DateTimeField(_("when"), default=timezone.now)
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+", verbose_name=_("by"))
    action = models.CharField(_("action"), max_length=14, choices=Action)
    round = models.PositiveSmallIntegerField(_("round"), null=True)
    board = models.ForeignKey(Board, models.SET_NULL, null=True, related_name="+")
    entrant = models.ForeignKey(Entrant, models.SET_NULL, null=True, related_name="+")
    # A result or a bye, as they are stored.
    before = models.CharField(_("before"), max_length=7, blank=True)
    after = models.CharField(_("after"), max_length=7, blank=True)

    class Meta:
        default_permissions = ()
        verbose_name = _("ruling")
        verbose_name_plural = _("rulings")

    def __str__(self) -> str:
        return f"{self.get_action_display()} #{self.pk}"
