from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.models.game import new_game_id


class Invite(models.Model):
    """An offer of a game. It reserves the game's id, but holds no seat."""

    class Status(models.TextChoices):
        OPEN = "open", _("open")
        ACCEPTED = "accepted", _("accepted")
        DECLINED = "declined", _("declined")
        WITHDRAWN = "withdrawn", _("withdrawn")
        EXPIRED = "expired", _("expired")
        BUSY = "busy", _("one of them began another game")

    id = models.CharField(primary_key=True, max_length=12, default=new_game_id, editable=False)
    inviter = models.ForeignKey(User, models.CASCADE, related_name="invites_sent")
    invitee = models.ForeignKey(User, models.CASCADE, related_name="invites_received")
    inviter_seat = models.PositiveSmallIntegerField()
    kind = models.CharField(_("kind"), max_length=16)
    terms = models.JSONField(_("terms"), blank=True)
    spectating = models.BooleanField(_("may be watched"), default=True)
    status = models.CharField(_("status"), max_length=9, choices=Status, default=Status.OPEN)
    created_at = models.DateTimeField(_("sent"), auto_now_add=True, db_index=True)
    expires_ms = models.BigIntegerField()  # play time

    class Meta:
        verbose_name = _("invite")
        verbose_name_plural = _("invites")
        constraints = [
            models.UniqueConstraint(
                fields=["inviter", "invitee"],
                condition=Q(status="open"),
                name="one_open_invite_a_pair",
            )
        ]
        indexes = [
            models.Index(fields=["invitee"], condition=Q(status="open"), name="open_invites_to")
        ]

    def __str__(self) -> str:
        return self.id

    @property
    def seating(self) -> tuple[int, int]:
        """The two users' ids, by seat."""
        pair = (self.inviter_id, self.invitee_id)
        return pair if self.inviter_seat == 0 else (pair[1], pair[0])
