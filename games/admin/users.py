"""People, in `games` because it is here that they are online or playing."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, cast

from django import forms
from django.contrib import admin, messages
from django.contrib.auth import admin as auth_admin
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import IntegrityError, transaction
from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from django.views.decorators.debug import sensitive_post_parameters
from django_stubs_ext import StrOrPromise

from accounts import moderation
from accounts.forms import SignUpForm
from accounts.models import Token, User
from accounts.models.user import MAX_REASON_LENGTH
from games.admin.asking import answers, ask
from games.admin.groups import used_permissions
from games.live import closing
from games.models import Invite, Presence, Seat

RIGHTS = ["is_staff", "is_superuser", "groups", "user_permissions"]


def _admin(request: HttpRequest) -> User:
    return cast(User, request.user)


def _may_manage(request: HttpRequest, user: User | None) -> bool:
    """Only superusers manage staff, since setting a password gives that account's rights."""
    return _admin(request).is_superuser or not (user and (user.is_staff or user.is_superuser))


class ReasonForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason, which they will see"),
        required=False,
        max_length=MAX_REASON_LENGTH,
        widget=forms.TextInput({"size": 50, "autofocus": True}),
    )


class OnlineFilter(admin.SimpleListFilter):
    title = _("status")
    parameter_name = "online"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("1", _("Online")), ("0", _("Offline"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(online=self.value() == "1") if self.value() else queryset


class TokenInline(admin.TabularInline[Token, User]):
    model = Token
    fields = ["label", "created_at", "last_used_at"]
    readonly_fields = ["label", "created_at", "last_used_at"]

    def has_add_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False


@admin.register(User)
class UserAdmin(auth_admin.UserAdmin[User]):
    list_display = ["name", "status", "playing", "role", "date_joined"]
    list_filter = [OnlineFilter, "is_active", "is_guest", "is_staff"]
    search_fields = ["name", "email"]
    search_help_text = _("Part of a name or of an e-mail address.")
    ordering = ["-pk"]
    actions = ["kick", "ban", "lift_ban"]
    add_form = SignUpForm
    add_fieldsets = [(None, {"fields": ["username", "password1", "password2"]})]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        live_seat = Seat.objects.filter(user=OuterRef("pk"), live=True)
        return (
            super()
            .get_queryset(request)
            .annotate(
                online=Exists(Presence.objects.filter(user=OuterRef("pk"))),
                live_game=Subquery(live_seat.values("game_id")),
            )
        )

    def get_fieldsets(self, request: HttpRequest, obj: User | None = None) -> Any:
        if obj is None:
            return self.add_fieldsets
        ban = (_("Ban"), {"fields": ["is_active", "ban_reason"]})
        if obj.is_guest:
            return [(None, {"fields": ["name", "date_joined"]}), ban]
        rights = (_("Rights"), {"fields": RIGHTS, "classes": [] if obj.is_staff else ["collapse"]})
        return [(None, {"fields": ["username", "password", "email", "date_joined"]}), ban, rights]

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "user_permissions":
            kwargs["queryset"] = used_permissions()
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def get_inlines(self, request: HttpRequest, obj: User | None) -> Any:
        return [TokenInline] if obj else []

    @admin.display(description=_("status"), ordering="-online")
    def status(self, user: Any) -> StrOrPromise:
        if not user.is_active:
            return format_html("<strong>{}</strong>", _("Banned"))
        return format_html("<strong>{}</strong>", _("Online")) if user.online else _("Offline")

    @admin.display(description=_("playing"), ordering="live_game")
    def playing(self, user: Any) -> str | None:
        if user.live_game is None:
            return None
        url = reverse("admin:games_game_change", args=[user.live_game])
        return format_html('<a href="{}">{}</a>', url, user.live_game)

    @admin.display(description=_("role"))
    def role(self, user: User) -> StrOrPromise:
        if user.is_superuser:
            return _("Superuser")
        return _("Staff") if user.is_staff else _("Guest") if user.is_guest else _("Player")

    # Who may do what

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return super().has_change_permission(request, obj) and _may_manage(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        allowed = super().has_delete_permission(request, obj) and _may_manage(request, obj)
        return allowed and obj != request.user

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        fields = ["name", "date_joined"]
        if not _admin(request).is_superuser:
            fields += RIGHTS
        if obj == request.user:  # so that the site always keeps an admin
            fields += ["is_active", "ban_reason", "is_staff", "is_superuser"]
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
        deleted, counts, forbidden, protected = super().get_deleted_objects(objs, request)
        # Nobody may delete an invite by itself, but a person's go with them.
        return deleted, counts, forbidden - {Invite._meta.verbose_name}, protected

    @transaction.atomic
    def delete_model(self, request: HttpRequest, obj: User) -> None:
        theirs = Invite.objects.filter(Q(inviter=obj) | Q(invitee=obj))
        closing.close(theirs, Invite.Status.WITHDRAWN)
        obj.delete()

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset:
            self.delete_model(request, user)

    # Moderation

    @admin.action(description=_("Kick the selected users"), permissions=["change"])
    def kick(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse | None:
        form = ReasonForm(answers(request))
        if not form.is_valid():
            effect = _("These people are disconnected at once. They may come straight back.")
            return ask(self, request, users, form, title=_("Kick"), explanation=effect)
        reason = form.cleaned_data["reason"]
        for user in self._each(request, users, _("Kicked"), reason):
            moderation.kick(user, by=_admin(request), reason=reason)
        return None

    @admin.action(description=_("Ban the selected users"), permissions=["change"])
    def ban(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse | None:
        form = ReasonForm(answers(request))
        if not form.is_valid():
            effect = _("These people are disconnected, and kept out until the ban is lifted.")
            return ask(self, request, users, form, title=_("Ban"), explanation=effect)
        me = _admin(request).pk
        if users.filter(pk=me).exists():
            self.message_user(request, _("You cannot ban yourself."), messages.WARNING)
        reason = form.cleaned_data["reason"]
        for user in self._each(request, users.exclude(pk=me), _("Banned"), reason):
            moderation.ban(user, reason=reason)
        return None

    @admin.action(description=_("Lift the ban on the selected users"), permissions=["change"])
    def lift_ban(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in self._each(request, users.filter(is_active=False), _("Ban lifted"), ""):
            moderation.lift_ban(user)

    def _each(
        self, request: HttpRequest, users: QuerySet[User], done: Any, reason: str
    ) -> Iterator[User]:
        """The users who may be acted on, logging each once it is done, and reporting at the end."""
        allowed = [user for user in users if _may_manage(request, user)]
        if len(allowed) < len(users):
            self.message_user(
                request, _("Only a superuser can do that to staff."), messages.WARNING
            )
        for user in allowed:
            yield user
            self.log_change(request, user, f"{done}: {reason}" if reason else str(done))
        count = ngettext("%d user", "%d users", len(allowed)) % len(allowed)
        self.message_user(
            request, f"{done}: {count}.", messages.SUCCESS if allowed else messages.WARNING
        )
