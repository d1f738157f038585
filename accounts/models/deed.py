from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models.user import User


class Deed(models.Model):
    """A line of the log of what staff have done.

    Django's LogEntry will not do: it is deleted with its author, cannot record a command, and
    keeps the name of a person who has deleted their account.
    """

    class Action(models.TextChoices):
        KICK = "kick", _("Kicked")
        WARN = "warn", _("Warned")
        MUTE = "mute", _("Muted")
        BAN = "ban", _("Banned")
        LIFT_MUTE = "lift_mute", _("Mute lifted")
        LIFT_BAN = "lift_ban", _("Ban lifted")
        END_GAME = "end_game", _("Game ended")
        REFUND = "refund", _("Ratings refunded")
        ANNOUNCE = "announce", _("Announced")
        RESOLVE = "resolve", _("Report resolved")
        ADD = "add", _("Added")
        CHANGE = "change", _("Changed")
        DELETE = "delete", _("Deleted")

    at = models.DateTimeField(_("when"), default=timezone.now)
    by_name = models.CharField(_("by"), max_length=64, blank=True)  # blank for a command
    action = models.CharField(_("action"), max_length=12, choices=Action)
    # With no constraint, a deleted person's lines still share a number, though not a name.
    person = models.ForeignKey(
        User, models.DO_NOTHING, db_constraint=False, null=True, related_name="+"
    )
    detail = models.TextField(_("details"), blank=True)

    class Meta:
        default_permissions = ["view"]
        verbose_name = _("log entry")
        verbose_name_plural = _("log entries")

    def __str__(self) -> str:
        return f"{self.get_action_display()} #{self.pk}"

    @property
    def author(self) -> str:
        return self.by_name or str(_("(command line)"))

    @classmethod
    def log(
        cls, by: User | None, action: Action, person: User | None = None, detail: str = ""
    ) -> None:
        name = by.name if by else ""
        cls.objects.create(by_name=name, action=action, person=person, detail=detail)
