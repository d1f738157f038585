from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import sql

DEFAULT_SITE_NAME = "chesssite"
MAX_CODE_LENGTH = 64
_ONLY_ROW = 1


class Policy(models.Model):
    """The club's choices. There is at most one row, and with none the defaults hold."""

    class Registration(models.TextChoices):
        OPEN = "open", _("open to anyone")
        BY_CODE = "code", _("by invite code")
        CLOSED = "closed", _("closed")

    id = models.PositiveSmallIntegerField(primary_key=True, default=_ONLY_ROW, editable=False)
    site_name = models.CharField(_("site name"), max_length=40, default=DEFAULT_SITE_NAME)
    registration = models.CharField(
        _("registration"),
        max_length=6,
        choices=Registration,
        default=Registration.OPEN,
        help_text=_("Admins and teachers can make accounts even while it is closed."),
    )
    invite_code = models.CharField(
        _("invite code"),
        max_length=MAX_CODE_LENGTH,
        blank=True,
        help_text=_("What people type to sign up, when registration is by invite code."),
    )
    guests = models.BooleanField(
        _("allow guests"), default=True, help_text=_("People may play without an account.")
    )
    chat = models.BooleanField(
        _("allow chat"), default=True, help_text=_("Pupils have it only if their class does too.")
    )
    members_only = models.BooleanField(
        _("members only"),
        default=False,
        help_text=_("Only people with an account see players and games. This keeps guests out."),
    )
    # Of this or of any class, so that a worker need watch only this row.
    changed_at = models.DateTimeField(auto_now=True, null=True)

    class Meta:
        verbose_name = verbose_name_plural = _("site policy")
        constraints = [models.CheckConstraint(condition=Q(id=_ONLY_ROW), name="one_policy")]

    def __str__(self) -> str:
        return self.site_name

    def save(self, **kwargs: Any) -> None:
        # Django would insist on inserting a new instance, since the key has a default.
        self._state.adding = False
        super().save(**kwargs)

    @classmethod
    def current(cls) -> "Policy":
        return sql.find(cls, "id", _ONLY_ROW) or cls()

    @classmethod
    def touch(cls) -> None:
        if not cls.objects.update(changed_at=timezone.now()):
            Policy.objects.bulk_create([Policy()], ignore_conflicts=True)

    def clean(self) -> None:
        if self.needs_code and not self.invite_code.strip():
            raise ValidationError({"invite_code": _("Registration by invite code needs a code.")})

    @property
    def edition(self) -> object:
        """Differs whenever open sockets must be looked at again."""
        return self.changed_at, self.guests, self.chat, self.members_only

    @property
    def needs_code(self) -> bool:
        return self.registration == self.Registration.BY_CODE

    @property
    def takes_sign_ups(self) -> bool:
        return self.registration != self.Registration.CLOSED

    @property
    def admits_guests(self) -> bool:
        # Anybody can be a guest, so guests would open a members-only site to everybody.
        return self.guests and not self.members_only
