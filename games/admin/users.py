"""People, in `games` because it is here that they are online or playing."""

from contextlib import suppress
from functools import partial
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.forms import AdminPasswordChangeForm
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import IntegrityError, transaction
from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.views.decorators.debug import sensitive_post_parameters
from django_stubs_ext import StrOrPromise

from accounts import keys
from accounts.forms import SignUpForm
from accounts.models import Deed, Pupil, Token, User
from accounts.models.user import moment, with_reason
from games import moderators
from games.admin import log
from games.admin.appointments import AppointmentsAdmin, in_group, may_be_appointed
from games.admin.asking import answers, ask
from games.admin.base import actor, may_disconnect, may_manage
from games.admin.groups import RightsAdmin
from games.admin.lists import EitherFilter
from games.live.erasing import erase
from games.models import Presence, Seat

RIGHTS = ["is_staff", "is_superuser", "groups", "user_permissions"]


class OnlineFilter(EitherFilter):
    title = _("status")
    parameter_name = "online"
    condition = Q(online=True)
    labels = _("Online"), _("Offline")


class TokenInline(admin.StackedInline[Token, User]):
    model = Token
    fields = ["created_at", "last_used_at"]
    readonly_fields = ["created_at", "last_used_at"]

    def has_add_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False


class ResetPasswordForm(AdminPasswordChangeForm):  # type: ignore[type-arg]
    def save(self, commit: bool = True) -> Any:
        user: Any = super().save(commit=False)  # slow, so not in the transaction
        with transaction.atomic():
            user.save(update_fields=["password"])
            keys.revoke_all(user)
        return user


@admin.register(User)
class UserAdmin(AppointmentsAdmin, RightsAdmin[User], auth_admin.UserAdmin[User]):
    list_display = ["name", "status", "playing", "role", "date_joined"]
    list_filter = [OnlineFilter, "is_active", "is_muted", "is_guest", "is_staff"]
    search_help_text = _("Part of a name.")
    ordering = ["-pk"]
    actions = [*AppointmentsAdmin.actions, "appoint", "dismiss"]
    add_form = SignUpForm
    change_password_form = ResetPasswordForm
    add_fieldsets = [(None, {"fields": ["username", "password1", "password2"]})]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        live_seat = Seat.objects.filter(user=OuterRef("pk"), live=True)
        return (
            super()
            .get_queryset(request)
            .filter(is_deleted=False)
            .annotate(
                # Not Exists, which sorting by status would ask anew for every user.
                online=Q(pk__in=Presence.objects.values("user")),
                live_game=Subquery(live_seat.values("game_id")),
                is_moderator=in_group(moderators.NAME),
                is_pupil=Exists(Pupil.objects.filter(user=OuterRef("pk"))),
            )
        )

    def get_search_fields(self, request: HttpRequest) -> list[str]:
        return ["name", "email"] if self.has_change_permission(request) else ["name"]

    def get_fieldsets(self, request: HttpRequest, obj: User | None = None) -> Any:
        if obj is None:
            return self.add_fieldsets
        facts = ["role", "status", "sanctions", "playing", "date_joined"]
        if obj.is_guest or not self.has_change_permission(request, obj):
            return [(None, {"fields": ["name", *facts]})]
        rights = (_("Rights"), {"fields": RIGHTS, "classes": [] if obj.is_staff else ["collapse"]})
        return [(None, {"fields": ["username", "password", "email", *facts]}), rights]

    def item_context(self, request: HttpRequest, obj: User) -> dict[str, Any]:
        return super().item_context(request, obj) | {"record": log.record_of(request, obj)}

    def in_log(self, obj: User) -> tuple[User | None, str]:
        return obj, str(_("Guest") if obj.is_guest else _("Account"))

    def get_inlines(self, request: HttpRequest, obj: User | None) -> Any:
        return [TokenInline] if obj else []

    @admin.display(description=_("status"), ordering="-online")
    def status(self, user: Any) -> StrOrPromise:
        if not user.is_active:
            return format_html("<strong>{}</strong>", _("Banned"))
        status = format_html("<strong>{}</strong>", _("Online")) if user.online else _("Offline")
        return format_html("{}, {}", status, _("muted")) if user.is_muted else status

    @admin.display(description=_("sanctions"))
    def sanctions(self, user: User) -> str:
        found = [
            with_reason(f"{what} {_('until %s') % moment(until) if until else _('for good')}", why)
            for in_force, what, until, why in [
                (not user.is_active, _("Banned"), user.banned_until, user.ban_reason),
                (user.is_muted, _("Muted"), user.muted_until, user.mute_reason),
            ]
            if in_force
        ]
        return "\n".join(found) or str(_("None"))

    @admin.display(description=_("playing"), ordering="live_game")
    def playing(self, user: Any) -> str:
        if user.live_game is None:
            return self.get_empty_value_display()
        url = reverse("admin:games_game_change", args=[user.live_game])
        return format_html('<a href="{}">{}</a>', url, user.live_game)

    @admin.display(description=_("role"))
    def role(self, user: Any) -> StrOrPromise:
        if user.is_superuser:
            return _("Admin")
        offices = [
            (user.is_staff, _("Moderator") if user.is_moderator else _("Staff")),
            (user.is_teacher, _("Teacher")),
            (user.is_organiser, _("Organiser")),
        ]
        if held := [str(name) for holds, name in offices if holds]:
            return ", ".join(held)
        return _("Pupil") if user.is_pupil else _("Guest") if user.is_guest else _("Player")

    # Who may do what

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return super().has_change_permission(request, obj) and may_manage(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        allowed = super().has_delete_permission(request, obj) and may_manage(request, obj)
        return allowed and obj != request.user and (obj is None or may_disconnect(request, obj))

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        fields = ["name", "role", "status", "sanctions", "playing", "date_joined"]
        if not actor(request).is_superuser:
            fields += RIGHTS
        if obj == request.user:  # so that the site always keeps an admin
            fields += ["is_staff", "is_superuser"]
        return fields

    def user_change_password(self, request: HttpRequest, id: str, form_url: str = "") -> Any:  # noqa: A002
        if (user := self.get_object(request, id)) and user.is_guest:
            raise PermissionDenied
        return super().user_change_password(request, id, form_url)

    # Adding and deleting

    @method_decorator(sensitive_post_parameters())
    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """Django's view would hash inside its transaction, which on SQLite holds up every game.

        So it is left to show the form, and whatever is wrong with it.
        """
        form = SignUpForm(request.POST or None)
        if (
            self.has_add_permission(request)
            and self.has_change_permission(request)
            and form.is_valid()
        ):
            with suppress(IntegrityError, ValidationError):  # the name was taken while hashing
                user = form.save()
                self.log_addition(request, user, [{"added": {}}])
                return self.response_add(request, user)
        return super().add_view(request, *args, **kwargs)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Just the people: their games stay, and what else goes is not for anyone to read here."""
        users = list(objs)
        allowed = all(self.has_delete_permission(request, user) for user in users)
        counts = {self.opts.verbose_name_plural: len(users)}
        forbidden = set() if allowed else {self.opts.verbose_name}
        return [user.name for user in users], counts, forbidden, []

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        # After the view's transaction, since erasing makes short ones of its own.
        transaction.on_commit(partial(erase, obj))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        transaction.on_commit(partial(erase, *queryset))

    # Moderators

    def actions_on(self, request: HttpRequest, obj: User) -> list[str]:
        actions = super().actions_on(request, obj)
        if getattr(obj, "is_moderator", False):
            return [*actions, "dismiss"]
        return [*actions, "appoint"] if may_be_appointed(obj) else actions

    @admin.action(description=_("Make a moderator"), permissions=["appoint"])
    def appoint(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse | None:
        if answers(request) is None:
            effect = _("They will sign in to this admin, see every player, and moderate them.")
            return ask(self, request, users, forms.Form(), explanation=effect)
        for user in users:
            if may_be_appointed(user):
                self._set_moderator(request, user, True, _("Made a moderator"))
            else:
                text = _("%s is a guest, a pupil or an admin, and so cannot be a moderator.")
                self.message_user(request, text % user, messages.WARNING)
        return None

    @admin.action(description=_("Remove from the moderators"), permissions=["appoint"])
    def dismiss(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users.filter(groups__name=moderators.NAME):
            self._set_moderator(request, user, False, _("No longer a moderator"))

    @transaction.atomic
    def _set_moderator(self, request: HttpRequest, user: User, on: bool, done: Any) -> None:
        (user.groups.add if on else user.groups.remove)(moderators.group())
        user.is_staff = on or user.is_superuser
        user.save(update_fields=["is_staff"])
        Deed.log(actor(request), Deed.Action.CHANGE, user, str(done))
        self.message_user(request, f"{done}: {user}.")
