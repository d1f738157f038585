from datetime import timedelta
from uuid import uuid4

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models.user import User


class Purpose(models.TextChoices):
    """What a letter, and the link in it, is for."""

    SIGN_IN = "sign_in"
    RESET = "reset"
    REGISTER = "register"
    ADDRESS = "address"
    ADDRESS_LEFT = "address_left"  # a notice, with no link
    SUBSCRIBE = "subscribe"
    DAILY = "daily"  # with no link that is spent


class Letter(models.Model):
    """Mail that has been asked for. It is worded as it is sent, so this holds no link."""

    purpose = models.CharField(max_length=16, choices=Purpose)
    email = models.EmailField()
    # Null when the address alone says whose it is, which is not looked up until it is sent.
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="letters")
    details = models.JSONField(default=dict, blank=True)
    asked_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    attempts = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"letter {self.pk} ({self.purpose})"


class Link(models.Model):
    """A mailed link that has not been used. Only the mail has its secret."""

    LIFETIMES = {
        Purpose.SIGN_IN: timedelta(minutes=15),
        Purpose.RESET: timedelta(hours=1),
        Purpose.REGISTER: timedelta(hours=1),
        Purpose.ADDRESS: timedelta(hours=24),
        Purpose.SUBSCRIBE: timedelta(hours=24),
    }

    digest = models.CharField(max_length=64, unique=True)
    purpose = models.CharField(max_length=16, choices=Purpose)
    email = models.EmailField()
    user = models.ForeignKey(User, models.CASCADE, related_name="links")
    details = models.JSONField(default=dict, blank=True)
    asked_at = models.DateTimeField()
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"link {self.pk} ({self.purpose})"


class Subscription(models.Model):
    """Someone's wish for the daily mail, which counts once the address has confirmed it."""

    class State(models.TextChoices):
        PENDING = "pending", _("waiting for confirmation")
        ACTIVE = "active", _("active")

    # Random, so that an old unsubscribe link never names a later subscription.
    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    user = models.OneToOneField(User, models.CASCADE, related_name="subscription")
    email = models.EmailField(_("e-mail address"))
    state = models.CharField(max_length=7, choices=State, default=State.PENDING)
    daily = models.BooleanField(default=True)
    asked_at = models.DateTimeField(default=timezone.now)
    confirmed_at = models.DateTimeField(null=True, blank=True)
    mailed_on = models.DateField(null=True, blank=True)  # the last day whose mail was queued

    class Meta:
        verbose_name = _("subscription")
        verbose_name_plural = _("subscriptions")

    def __str__(self) -> str:
        return f"of user {self.user_id}"

    @property
    def is_active(self) -> bool:
        return self.state == self.State.ACTIVE
