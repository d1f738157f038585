"""People, in `games` because it is here that they are online or playing."""

from collections.abc import Iterator
from typing import Any, cast

from django import forms
from django.contrib import admin, messages
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.hashers import make_password
from django.contrib.auth.password_validation import get_default_password_validators
from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from accounts import moderation
from accounts.forms import SignUpForm
from accounts.models import Token, User
from games.admin.asking import answers, ask
from games.models import Presence, Seat


class ReasonForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason, which they will see"),
        required=False,
        max_length=moderation.MAX_REASON_LENGTH,
        widget=forms.TextInput({"class": "vLargeTextField", "autofocus": True}),
    )


class OnlineFilter(admin.SimpleListFilter):
    title = _("online")
    parameter_name = "online"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("1", _("Yes")), ("0", _("No"))]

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
    list_display = ["name", "online", "playing", "is_guest", "is_staff", "is_active", "date_joined"]
    list_filter = [OnlineFilter, "is_active", "is_guest", "is_staff"]
    search_fields = ["name", "email"]
    ordering = ["-pk"]
    actions = ["kick", "ban", "lift_ban"]
    readonly_fields = ["name", "last_login", "date_joined"]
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
        dates = (_("Dates"), {"fields": ["date_joined", "last_login"]})
        if obj.is_guest:
            return [(None, {"fields": ["name"]}), ban, dates]
        rights = (
            _("Rights"),
            {"fields": ["is_staff", "is_superuser", "groups", "user_permissions"]},
        )
        return [(None, {"fields": ["username", "password", "email"]}), ban, rights, dates]

    def get_inlines(self, request: HttpRequest, obj: User | None) -> Any:
        return [TokenInline] if obj else []

    @admin.display(description=_("online"), boolean=True, ordering="online")
    def online(self, user: Any) -> bool:
        return bool(user.online)

    @admin.display(description=_("playing"), ordering="live_game")
    def playing(self, user: Any) -> str | None:
        if user.live_game is None:
            return None
        url = reverse("admin:games_game_change", args=[user.live_game])
        return format_html('<a href="{}">{}</a>', url, user.live_game)

    # The admin adds a user inside a transaction, which on SQLite holds up every game.
    # So the slow parts are done before it.

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.method == "POST":
            get_default_password_validators()
            request.META["password_hash"] = make_password(request.POST.get("password1"))
        return super().add_view(request, *args, **kwargs)

    def save_form(self, request: HttpRequest, form: Any, change: bool) -> User:
        if not change:
            form.set_password_and_save = lambda user, **kwargs: user
            form.instance.password = request.META.pop("password_hash")
        return super().save_form(request, form, change)

    # Moderation

    @admin.action(description=_("Kick the selected users"), permissions=["change"])
    def kick(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse | None:
        form = ReasonForm(answers(request))
        if not form.is_valid():
            return ask(self, request, users, form, _("Kick"))
        reason = form.cleaned_data["reason"]
        for user in self._each(request, users, _("Kicked"), reason):
            moderation.kick(user, by=cast(User, request.user), reason=reason)
        return None

    @admin.action(description=_("Ban the selected users"), permissions=["change"])
    def ban(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse | None:
        form = ReasonForm(answers(request))
        if not form.is_valid():
            return ask(self, request, users, form, _("Ban"))
        me = cast(User, request.user).pk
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
        """The users to act on, logging each once it is done, and reporting at the end."""
        for user in users:
            yield user
            self.log_change(request, user, f"{done}: {reason}" if reason else str(done))
        count = ngettext("%d user", "%d users", len(users)) % len(users)
        self.message_user(request, f"{done}: {count}.")
