"""What moderators leave behind them. Bans and mutes themselves are fields of the user."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models.user import User

MAX_ANNOUNCEMENT_LENGTH = 300


class Note(models.Model):
    """A word from the moderators to one person. Pages show it until they dismiss it."""

    class Kind(models.TextChoices):
        WARNING = "warning", _("warning")
        MUTED = "muted", _("muted")
        LIFTED = "lifted", _("lifted")
        REFUND = "refund", _("refund")

    user = models.ForeignKey(User, models.CASCADE, related_name="notes")
    kind = models.CharField(max_length=8, choices=Kind)
    text = models.TextField()
    heard = models.BooleanField(default=False)  # by a socket, so later ones need not be told
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = _("note from the moderators")
        verbose_name_plural = _("notes from the moderators")

    def __str__(self) -> str:
        return self.text


class Announcement(models.Model):
    """A word to everyone. Pages show the newest until its time is up."""

    text = models.CharField(_("text"), max_length=MAX_ANNOUNCEMENT_LENGTH)
    until = models.DateTimeField(_("shown until"))

    class Meta:
        default_permissions = ["add", "delete", "view"]
        verbose_name = _("announcement")
        verbose_name_plural = _("announcements")

    def __str__(self) -> str:
        return self.text

    @classmethod
    def current(cls) -> "Announcement | None":
        return cls.objects.filter(until__gt=timezone.now()).last()


class LastAddress(models.Model):
    """Where someone last logged in from, as a keyed hash, kept for a day in case of a ban."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    digest = models.CharField(max_length=64)
    seen_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"of user {self.user_id}"


class AddressBan(models.Model):
    """No new guests or accounts from here. Those that exist are not affected."""

    digest = models.CharField(max_length=64, db_index=True)
    until = models.DateTimeField()
    # Whose ban this came with, so that they are lifted together.
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return f"until {self.until}"
