"""Making teachers and tournament organisers, neither of whom is staff."""

from django.contrib import admin, messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.classes import teachers
from accounts.models import Deed, User
from games.admin.base import actor
from games.admin.sanctions import SanctionsAdmin
from games.tournaments import rights


def in_group(name: str) -> Exists:
    return Exists(User.groups.through.objects.filter(group__name=name, user=OuterRef("pk")))


def may_be_appointed(user: User) -> bool:
    """False too for a user who was not read by `UserAdmin.get_queryset`."""
    return not (user.is_guest or user.is_superuser or getattr(user, "is_pupil", True))


class AppointmentsAdmin(SanctionsAdmin):
    actions = [
        *SanctionsAdmin.actions,
        *("make_teacher", "dismiss_teacher", "make_organiser", "dismiss_organiser"),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        users: QuerySet[User] = super().get_queryset(request)
        return users.annotate(
            is_teacher=in_group(teachers.GROUP), is_organiser=in_group(rights.GROUP)
        )

    def has_appoint_permission(self, request: HttpRequest) -> bool:
        return actor(request).is_superuser

    def actions_on(self, request: HttpRequest, obj: User) -> list[str]:
        actions = super().actions_on(request, obj)
        for role in ("teacher", "organiser"):
            if getattr(obj, f"is_{role}", False):
                actions = [*actions, f"dismiss_{role}"]
            elif may_be_appointed(obj):
                actions = [*actions, f"make_{role}"]
        return actions

    @admin.action(description=_("Make a teacher"), permissions=["appoint"])
    def make_teacher(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            try:
                teachers.appoint(user, actor(request))
            except ValidationError as refusal:
                self.message_user(request, f"{user}: {refusal.message}", messages.WARNING)
            else:
                self.message_user(request, _("%s is a teacher: Classes is in their menu.") % user)

    @admin.action(description=_("Remove from the teachers"), permissions=["appoint"])
    def dismiss_teacher(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users.filter(groups__name=teachers.GROUP):
            teachers.dismiss(user, actor(request))
            text = _("%s is no longer a teacher. Their classes stay, for you to hand on.")
            self.message_user(request, text % user)

    @admin.action(description=_("Make a tournament organiser"), permissions=["appoint"])
    def make_organiser(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            if may_be_appointed(user):
                self._set_organiser(request, user, True, str(_("Made an organiser")))
            else:
                text = _("%s is a guest, a pupil or an admin, and so cannot be an organiser.")
                self.message_user(request, text % user, messages.WARNING)

    @admin.action(description=_("Remove from the organisers"), permissions=["appoint"])
    def dismiss_organiser(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users.filter(groups__name=rights.GROUP):
            self._set_organiser(request, user, False, str(_("No longer an organiser")))

    @transaction.atomic
    def _set_organiser(self, request: HttpRequest, user: User, on: bool, done: str) -> None:
        (user.groups.add if on else user.groups.remove)(rights.group())
        Deed.log(actor(request), Deed.Action.CHANGE, user, done)
        self.message_user(request, f"{done}: {user}.")
