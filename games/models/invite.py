from collections.abc import Collection
from typing import Self

from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.models.game import Game, is_game_id, new_game_id
from games.models.presence import Presence


class InviteQuerySet(models.QuerySet["Invite"]):
    def open(self) -> Self:
        return self.filter(status=Invite.Status.OPEN)

    def with_id(self, invite_id: str) -> Self:
        return self.filter(pk=invite_id) if is_game_id(invite_id) else self.none()

    def involving(self, user_ids: Collection[int]) -> Self:
        return self.filter(Q(inviter_id__in=user_ids) | Q(invitee_id__in=user_ids))

    def listed_seeks(self) -> Self:
        online = Presence.objects.filter(user=OuterRef("inviter"), kind=OuterRef("kind"))
        return self.open().filter(Exists(online), invitee=None, private=False)


class Invite(models.Model):
    """An offer of a game: with no invitee, a *seek*. It reserves the game's id, but no seat."""

    class Status(models.TextChoices):
        OPEN = "open", _("open")
        ACCEPTED = "accepted", _("accepted")
        DECLINED = "declined", _("declined")
        WITHDRAWN = "withdrawn", _("withdrawn")
        EXPIRED = "expired", _("expired")
        BUSY = "busy", _("one of them began another game")

    id = models.CharField(primary_key=True, max_length=12, default=new_game_id, editable=False)
    inviter = models.ForeignKey(User, models.CASCADE, related_name="invites_sent", db_index=False)
    invitee = models.ForeignKey(User, models.CASCADE, null=True, related_name="invites_received")
    inviter_seat = models.PositiveSmallIntegerField(null=True)  # a seek may leave it to chance
    kind = models.CharField(_("kind"), max_length=16)
    terms = models.JSONField(_("terms"), blank=True)
    ticket = models.JSONField(null=True, editable=False)  # see games.live.hosts
    spectating = models.BooleanField(_("may be watched"), default=True)
    rated = models.BooleanField(_("rated"), default=False)
    private = models.BooleanField(_("by link only"), default=False)
    pairing_key = models.CharField(max_length=64, blank=True)  # equal for seeks on equal terms
    rematch_of = models.ForeignKey(Game, models.CASCADE, null=True, related_name="rematch_offers")
    status = models.CharField(_("status"), max_length=9, choices=Status, default=Status.OPEN)
    created_at = models.DateTimeField(_("sent"), auto_now_add=True, db_index=True)
    expires_ms = models.BigIntegerField()  # play time

    objects = InviteQuerySet.as_manager()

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
            models.Index(fields=["invitee"], condition=Q(status="open"), name="open_invites_to"),
            models.Index(fields=["inviter", "created_at"], name="invites_from"),
        ]

    def __str__(self) -> str:
        return self.id

    @property
    def concerns(self) -> list[int]:
        """The ids of its one or two users."""
        return [self.inviter_id] if self.invitee_id is None else [self.inviter_id, self.invitee_id]
