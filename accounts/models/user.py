import unicodedata
from collections.abc import Collection
from datetime import datetime
from typing import Any, ClassVar, Self

from django.contrib.auth import models as auth
from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.db import models, transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from accounts.signals import guest_name_wanted

MAX_NAME_LENGTH = 32
MAX_REASON_LENGTH = 200
# More than any name takes, however its accents are typed.
MAX_TYPED_LENGTH = 200
NAME_RULE = _("Up to 32 letters, digits and . _ - + @, with no spaces.")
NAME_TAKEN = _("That name is taken.")

validate_name = RegexValidator(
    # Not dots alone, which cannot stand in a profile's address.
    rf"^(?!\.+\Z)[\w.@+-]{{1,{MAX_NAME_LENGTH}}}\Z",
    _("A name is 1 to 32 letters, digits and . _ - + @, with no spaces."),
)


def normalize(name: str) -> str:
    # Cut first, since normalising a long run of accents takes quadratic time.
    return unicodedata.normalize("NFKC", name[:MAX_TYPED_LENGTH])


def fold(name: str) -> str:
    """The form in which names are compared."""
    return normalize(name).casefold()


def moment(when: datetime) -> str:
    return date_format(timezone.localtime(when), "j F Y, H:i T")


def with_reason(statement: str, reason: str) -> str:
    return f"{statement}: {reason}" if reason else f"{statement}."


class UserManager(auth.UserManager["User"]):
    def named(self, name: str) -> models.QuerySet["User"]:
        """The account or guest that the name means now."""
        try:
            validate_name(normalize(name))
        except ValidationError:
            return self.none()  # such as one with a NUL, which PostgreSQL would not compare
        return self.filter(name_key=fold(name))

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get(is_guest=False)

    def name_is_free(self, name: str, *, for_user: "User | None" = None) -> bool:
        """A guest holds a name only while online or in a live game; an account, for good."""
        holder = self.named(name).first()
        if holder is None or holder == for_user:
            return True
        answers = guest_name_wanted.send(User, guest=holder) if holder.is_guest else [(None, True)]
        return not any(in_use for _receiver, in_use in answers)


class User(auth.AbstractBaseUser, auth.PermissionsMixin):
    """An account, or a guest: someone with a name but no password."""

    # Django wants a username unique for ever and a guest's name is not, so a guest's is generated.
    username = models.CharField(
        _("username"),
        max_length=MAX_NAME_LENGTH,
        unique=True,
        validators=[validate_name],
        help_text=NAME_RULE,
        error_messages={"unique": NAME_TAKEN},
    )
    name = models.CharField(_("name"), max_length=MAX_NAME_LENGTH, editable=False)
    # Null for a guest whose name has passed to someone else.
    name_key = models.TextField(unique=True, null=True, blank=True, editable=False)
    email = models.EmailField(_("e-mail address"), blank=True)
    is_guest = models.BooleanField(_("guest"), default=False, editable=False)
    # A guest whose name is any text, for display: they never hold it, and others may share it.
    display_only = models.BooleanField(default=False, editable=False)
    # All that is left of a deleted account, whose row keeps its opponents' games whole.
    is_deleted = models.BooleanField(_("deleted"), default=False, editable=False)
    is_staff = models.BooleanField(
        _("staff"), default=False, help_text=_("May sign in to this admin.")
    )
    # A ban is Django's own flag, so that all of Django honours it. With no end it is for good.
    is_active = models.BooleanField(_("allowed in"), default=True)
    banned_until = models.DateTimeField(null=True, blank=True, editable=False)
    ban_reason = models.CharField(max_length=MAX_REASON_LENGTH, blank=True, editable=False)
    is_muted = models.BooleanField(_("muted"), default=False, editable=False)
    muted_until = models.DateTimeField(null=True, blank=True, editable=False)
    mute_reason = models.CharField(max_length=MAX_REASON_LENGTH, blank=True, editable=False)
    date_joined = models.DateTimeField(_("joined"), default=timezone.now, editable=False)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"
    REQUIRED_FIELDS = ["email"]  # only so that createsuperuser takes --email

    class Meta:
        verbose_name = _("user")
        verbose_name_plural = _("users")
        permissions = [("moderate_user", "Can kick, warn, mute and ban")]
        indexes = [
            *(
                models.Index(fields=[until], condition=Q(**{f"{until}__isnull": False}), name=until)
                for until in ("banned_until", "muted_until")
            ),
            # Every list that a pupil sees leaves these out.
            models.Index(fields=["id"], condition=Q(display_only=True), name="free_names"),
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, **kwargs: Any) -> None:
        if not self.is_guest and (self.name != self.username or not self.name_key):
            self.name = self.username
            self.save_taking_name(**kwargs)
        else:
            super().save(**kwargs)

    def save_taking_name(self, **kwargs: Any) -> None:
        """Save as the holder of `name`.

        Raises ValidationError if another holds it, or IntegrityError if they are taking it now.
        """
        self.name_key = fold(self.name)
        if fields := kwargs.get("update_fields"):
            kwargs["update_fields"] = {*fields, "name", "name_key"}
        with transaction.atomic():
            # Waits for a guest who is logging in under this name, and so about to hold it.
            holder = User.objects.named(self.name).exclude(pk=self.pk).select_for_update().first()
            if holder:
                if not User.objects.name_is_free(self.name):
                    raise ValidationError(NAME_TAKEN, code="taken")
                User.objects.filter(pk=holder.pk).update(name_key=None)
            super().save(**kwargs)

    def clean(self) -> None:
        super().clean()
        if not self.is_guest and not User.objects.name_is_free(self.username, for_user=self):
            raise ValidationError({"username": NAME_TAKEN})

    def get_short_name(self) -> str:
        return self.name

    @property
    def has_profile(self) -> bool:
        """Not so a guest, nor what is left of a deleted account."""
        return not self.is_guest

    @classmethod
    def from_db(
        cls, db: str | None, field_names: Collection[str], *args: Any, **kwargs: Any
    ) -> Self:
        """A ban or mute whose time is up is over, wherever the user is loaded."""
        user = super().from_db(db, field_names, *args, **kwargs)
        if "banned_until" in field_names and _is_past(user.banned_until) and not user.is_deleted:
            user.is_active, user.banned_until, user.ban_reason = True, None, ""
        if "muted_until" in field_names and _is_past(user.muted_until):
            user.is_muted, user.muted_until, user.mute_reason = False, None, ""
        return user

    @property
    def ban_notice(self) -> str:
        until = self.banned_until
        banned = _("You are banned until %s") % moment(until) if until else _("You are banned")
        return with_reason(str(banned), self.ban_reason)

    @property
    def mute_notice(self) -> str:
        until = self.muted_until
        muted = _("You are muted until %s") % moment(until) if until else _("You are muted")
        return with_reason(str(muted), self.mute_reason)


def _is_past(when: datetime | None) -> bool:
    return when is not None and when <= timezone.now()
