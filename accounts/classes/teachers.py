"""Who teaches, and whom. A teacher is not staff, since staff see every pupil."""

from typing import Any

from django.contrib.auth.models import Group
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts import groups
from accounts.models import Classroom, Deed, Pupil, User

GROUP = "Teachers"
PERMISSIONS = {
    "accounts": [
        *("view_classroom", "add_classroom", "change_classroom", "delete_classroom"),
        *("view_pupil", "add_pupil", "change_pupil", "delete_pupil"),
    ]
}


def group() -> Group:
    return groups.ready_made(GROUP, PERMISSIONS)


def make_group(**kwargs: Any) -> None:
    if groups.prepare_permissions(kwargs, "accounts.Pupil"):
        group()


def everyone() -> QuerySet[User]:
    teach = Classroom.teachers.through.objects.values("user")
    members = User.groups.through.objects.filter(group__name=GROUP).values("user")
    return User.objects.filter(Q(pk__in=members) | Q(pk__in=teach)).order_by("name_key")


@transaction.atomic
def appoint(user: User, by: User) -> None:
    if user.is_guest or hasattr(user, "pupil"):
        raise ValidationError(_("Neither a guest nor a pupil can be a teacher."))
    user.groups.add(group())
    Deed.log(by, Deed.Action.CHANGE, person=user, detail="Made a teacher")


@transaction.atomic
def dismiss(user: User, by: User) -> None:
    """Their classes stay, for an admin to hand on."""
    user.groups.remove(group())
    user.classes_taught.clear()
    Deed.log(by, Deed.Action.CHANGE, person=user, detail="No longer a teacher")


def classes_of(user: User) -> QuerySet[Classroom]:
    classes = Classroom.objects.order_by("name")
    return classes if user.is_superuser else classes.filter(pk__in=user.classes_taught.all())


def pupils_of(user: User) -> QuerySet[Pupil]:
    """Not one who has been given rights, which a new password would hand to the teacher."""
    pupils = Pupil.objects.select_related("user", "classroom")
    if user.is_superuser:
        return pupils
    return pupils.filter(
        classroom__in=user.classes_taught.all(),
        user__is_staff=False,
        user__is_superuser=False,
        user__groups=None,
        user__user_permissions=None,
    )
