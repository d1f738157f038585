from typing import Any

from django.db import models, transaction
from django.db.models.functions import Lower
from django.utils.translation import gettext_lazy as _

from accounts.models.user import User

MAX_REAL_NAME_LENGTH = 120


class Classroom(models.Model):
    name = models.CharField(_("name"), max_length=60)
    teachers = models.ManyToManyField(
        User,
        related_name="classes_taught",
        blank=True,
        limit_choices_to={"is_guest": False, "pupil": None},
        verbose_name=_("teachers"),
    )
    open_to_site = models.BooleanField(
        _("open to the whole site"),
        default=False,
        help_text=_("Anyone may see and play these pupils, not only their class and staff."),
    )
    chat = models.BooleanField(
        _("allow chat"),
        default=False,
        help_text=_("These pupils may chat with the people they may play."),
    )

    class Meta:
        verbose_name = _("class")
        verbose_name_plural = _("classes")
        constraints = [
            models.UniqueConstraint(
                Lower("name"),
                name="one_class_a_name",
                violation_error_message=_("Another class has that name."),
            )
        ]

    def __str__(self) -> str:
        return self.name


class Pupil(models.Model):
    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="pupil")
    # Protected, because an account that lost this row would be public.
    classroom = models.ForeignKey(
        Classroom, models.PROTECT, related_name="pupils", verbose_name=_("class")
    )
    real_name = models.CharField(_("real name"), max_length=MAX_REAL_NAME_LENGTH)
    # As the roster had it, so that importing that again finds a pupil who has been renamed.
    listed_as = models.CharField(max_length=MAX_REAL_NAME_LENGTH, blank=True, editable=False)
    # Likewise, so that an old class's roster does not give a pupil who has moved a second account.
    former_classes = models.ManyToManyField(Classroom, related_name="former_pupils", editable=False)

    class Meta:
        verbose_name = _("pupil")
        verbose_name_plural = _("pupils")

    def __str__(self) -> str:
        return self.user.name  # not the real name, which would reach the admin's log

    @transaction.atomic
    def save(self, **kwargs: Any) -> None:
        left = Classroom.objects.filter(pupils=self.pk).exclude(pk=self.classroom_id).first()
        super().save(**kwargs)
        if left:
            self.former_classes.add(left)

    @property
    def label(self) -> str:
        """For their teacher's eyes only. The username tells namesakes apart."""
        return f"{self.real_name} ({self.user.name})"
