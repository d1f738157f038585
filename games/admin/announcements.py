from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from accounts import moderation
from accounts.models import Announcement, Deed, User
from accounts.models.sanctions import MAX_ANNOUNCEMENT_LENGTH
from games.admin.asking import LineField
from games.admin.base import SiteAdmin, actor

HOURS = {1: _("an hour"), 24: _("a day"), 7 * 24: _("a week")}


class AnnouncementForm(forms.ModelForm[Announcement]):
    text = LineField(
        label=_("Text"),
        max_length=MAX_ANNOUNCEMENT_LENGTH,
        help_text=_("Everyone who is online sees it at once, pupils and visitors too."),
    )
    hours = forms.TypedChoiceField(
        label=_("Keep it on every page for"), choices=list(HOURS.items()), coerce=int
    )


@admin.register(Announcement)
class AnnouncementAdmin(SiteAdmin[Announcement]):
    """There is one at a time, and what has been said cannot be changed."""

    form = AnnouncementForm
    list_display = ["text", "until"]
    actions = ["take_down"]

    def get_fields(self, request: HttpRequest, obj: Announcement | None = None) -> Any:
        return ["text", "until"] if obj else ["text", "hours"]

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def actions_on(self, request: HttpRequest, obj: Announcement) -> list[str]:
        return ["take_down"]

    def save_model(self, request: HttpRequest, obj: Announcement, form: Any, change: bool) -> None:
        length = timedelta(hours=form.cleaned_data["hours"])
        obj.pk = moderation.announce(obj.text, by=actor(request), length=length).pk

    def log_addition(self, request: HttpRequest, obj: Announcement, message: Any) -> Any:
        """Announcing has logged itself."""

    def in_log(self, obj: Announcement) -> tuple[User | None, str]:
        return None, _("Announcement “%s”") % obj.text

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        context |= {"show_save_and_continue": False, "show_save_and_add_another": False}
        return super().render_change_form(request, context, *args, **kwargs)

    def response_add(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        self.message_user(request, _("Announced."))
        return redirect("admin:index")

    @admin.action(description=_("Take down"), permissions=["delete"])
    def take_down(self, request: HttpRequest, selected: QuerySet[Announcement]) -> None:
        for announcement in selected:
            self.log_deed(request, Deed.Action.DELETE, announcement)
            announcement.delete()
        self.message_user(request, _("Pages no longer show the announcement."))
