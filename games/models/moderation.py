from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.models.game import Game, Seat

MAX_REPORT_LENGTH = 1000


class Report(models.Model):
    """A player's complaint about another, which only moderators read."""

    class Category(models.TextChoices):
        ABUSE = "abuse", _("Rudeness or bullying")
        CHEATING = "cheating", _("Cheating")
        STALLING = "stalling", _("Stalling or leaving games")
        NAME = "name", _("An offensive name")
        OTHER = "other", _("Something else")

    reporter = models.ForeignKey(
        User, models.CASCADE, related_name="reports_made", verbose_name=_("from")
    )
    about = models.ForeignKey(
        User, models.CASCADE, related_name="reports_about", verbose_name=_("about")
    )
    game = models.ForeignKey(
        Game, models.SET_NULL, null=True, blank=True, related_name="+", verbose_name=_("game")
    )
    category = models.CharField(_("what is wrong"), max_length=8, choices=Category)
    text = models.TextField(_("what happened"), max_length=MAX_REPORT_LENGTH, blank=True)
    created_at = models.DateTimeField(_("made"), default=timezone.now)
    resolved_at = models.DateTimeField(_("resolved"), null=True, blank=True)
    resolution = models.TextField(_("what was done"), blank=True)

    class Meta:
        default_permissions = ["view", "change"]
        verbose_name = _("report")
        verbose_name_plural = _("reports")
        indexes = [models.Index(fields=["id"], condition=Q(resolved_at=None), name="open_reports")]

    def __str__(self) -> str:
        return _("Report %s") % self.pk


class Refund(models.Model):
    """Rating points given back for one game against a cheat. The key makes it once only."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="refund")
    user = models.ForeignKey(User, models.CASCADE, related_name="refunds")
    points = models.FloatField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ["add"]
        verbose_name = _("rating refund")
        verbose_name_plural = _("rating refunds")

    def __str__(self) -> str:
        return f"{self.points:+.0f}"
