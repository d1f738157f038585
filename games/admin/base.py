"""What all our admin pages have in common: the log, and actions as buttons."""

from typing import Any, NamedTuple, TypeVar, cast

from django.contrib import admin
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.models import LogEntry
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from accounts.models import Deed, User
from accounts.redirects import is_own_path
from games.admin.lists import KeysFirstPaginator
from games.models import Seat

M = TypeVar("M", bound=Model)

BACK = "back"  # the field that names the page on which an action's button was


def actor(request: HttpRequest) -> User:
    return cast(User, request.user)


def may_manage(request: HttpRequest, user: User | None) -> bool:
    """Only superusers act on staff, so that nobody gains rights or silences an admin."""
    return actor(request).is_superuser or not (user and (user.is_staff or user.is_superuser))


def own_live_game(request: HttpRequest) -> QuerySet[Seat, Any]:
    """The id of the game that they are playing, if any, as a subquery."""
    return Seat.objects.filter(user=actor(request), live=True).values("game")


def may_disconnect(request: HttpRequest, user: User) -> bool:
    """Not their own opponent, who would lose by it."""
    opposes = Seat.objects.filter(user=user, live=True, game__in=own_live_game(request))
    return actor(request).is_superuser or not opposes.exists()


def way_back(request: HttpRequest) -> str:
    back = request.POST.get(BACK, "")
    return back if is_own_path(back) else request.get_full_path()


class Buttons(NamedTuple):
    """For admin/parts/buttons.html."""

    url: str
    pk: Any
    about: str
    actions: list[tuple[str, str]]


class SiteAdmin(admin.ModelAdmin[M]):
    change_form_template = "admin/item.html"
    list_per_page = 50
    paginator = KeysFirstPaginator
    show_full_result_count = False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django allows any column, which would let a hidden one be guessed letter by letter."""
        names = lookup, lookup.removesuffix("__exact")
        return any(getattr(each, "parameter_name", each) in names for each in self.list_filter)

    def action_checkbox(self, obj: M) -> SafeString:
        """As Django's, which renders three templates for each row."""
        return format_html(
            '<input type="checkbox" name="{}" value="{}" class="action-select" aria-label="{}">',
            ACTION_CHECKBOX_NAME,
            obj.pk,
            _("Select this object for an action - {}").format(obj),
        )

    def has_moderate_permission(self, request: HttpRequest) -> bool:
        return admin.ModelAdmin.has_change_permission(self, request)

    # Actions as buttons

    def actions_on(self, request: HttpRequest, obj: M) -> list[str]:
        """Those that make sense for it now. Permissions are checked elsewhere."""
        return []

    def buttons(self, request: HttpRequest, obj: M, only: tuple[str, ...] = ()) -> Buttons:
        allowed = self.get_actions(request)
        names = [name for name in self.actions_on(request, obj) if not only or name in only]
        actions = [(name, str(found[2])) for name in names if (found := allowed.get(name))]
        url = reverse(f"admin:{self.opts.app_label}_{self.opts.model_name}_changelist")
        return Buttons(url, obj.pk, str(obj), actions)

    def item_context(self, request: HttpRequest, obj: M) -> dict[str, Any]:
        """What admin/item.html shows around the form."""
        return {"buttons": self.buttons(request, obj)}

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if obj := kwargs.get("obj"):
            context |= self.item_context(request, obj)
        return super().render_change_form(request, context, *args, **kwargs)

    def response_action(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        response = super().response_action(request, *args, **kwargs)
        if isinstance(response, HttpResponseRedirect):
            return HttpResponseRedirect(way_back(request))
        return response

    # The log

    def log_addition(self, request: HttpRequest, obj: M, message: Any) -> LogEntry:
        self.log_deed(request, Deed.Action.ADD, obj)
        return super().log_addition(request, obj, message)

    def log_change(self, request: HttpRequest, obj: M, message: Any) -> LogEntry:
        entry = super().log_change(request, obj, message)
        self.log_deed(request, Deed.Action.CHANGE, obj, entry.get_change_message())
        return entry

    def log_deletions(self, request: HttpRequest, queryset: QuerySet[M]) -> Any:
        for obj in queryset:
            self.log_deed(request, Deed.Action.DELETE, obj)
        return super().log_deletions(request, queryset)

    def log_deed(self, request: HttpRequest, action: Deed.Action, obj: M, more: str = "") -> None:
        person, what = self.in_log(obj)
        Deed.log(actor(request), action, person, f"{what}. {more}".strip())

    def in_log(self, obj: M) -> tuple[User | None, str]:
        """Whom it concerns, and what it is, in words that name nobody."""
        return None, f"{capfirst(self.opts.verbose_name)} {obj.pk}"


class ReadOnlyAdmin(SiteAdmin[M]):
    """For rows that change through actions, never through a form."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
