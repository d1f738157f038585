from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models.user import User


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

    def __str__(self) -> str:
        return self.name


class Pupil(models.Model):
    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="pupil")
    # Protected, because an account that lost this row would be public.
    classroom = models.ForeignKey(
        Classroom, models.PROTECT, related_name="pupils", verbose_name=_("class")
    )
    real_name = models.CharField(_("real name"), max_length=120)

    class Meta:
        verbose_name = _("pupil")
        verbose_name_plural = _("pupils")

    def __str__(self) -> str:
        return self.user.name  # not the real name, which would reach the admin's log
