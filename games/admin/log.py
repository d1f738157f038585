"""The log of what staff have done. Nobody can add to it, change it or delete from it here."""

from typing import Any

from django.contrib import admin
from django.db.models import F, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.models import Deed, User
from games.admin.base import ReadOnlyAdmin

SHOWN_OF_A_PERSON = 20


def record_of(request: HttpRequest, user: User) -> list[Deed] | None:
    """The latest lines about someone, or None for staff who may not read the log."""
    if not request.user.has_perm("accounts.view_deed"):
        return None
    return list(Deed.objects.filter(person=user).order_by("-pk")[:SHOWN_OF_A_PERSON])


@admin.register(Deed)
class DeedAdmin(ReadOnlyAdmin[Deed]):
    list_display = ["at", "who", "action", "whom", "detail"]
    fields = ["at", "who", "action", "whom", "detail"]
    list_display_links = None
    list_filter = ["action"]
    search_fields = ["by_name", "person__name", "detail"]
    search_help_text = _("Part of either person's name, or of the details.")
    ordering = ["-pk"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Deed]:
        return super().get_queryset(request).annotate(person_name=F("person__name"))

    @admin.display(description=_("by"))
    def who(self, deed: Deed) -> str:
        return deed.author

    @admin.display(description=_("person"))
    def whom(self, deed: Any) -> str | None:
        if deed.person_id is None:
            return None
        return f"{deed.person_name or _('Deleted player')} #{deed.person_id}"
