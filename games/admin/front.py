"""The admin's front page: open reports, who is online, and live games."""

from typing import Any, NamedTuple

from django.contrib import admin
from django.db.models import Model, Q
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Announcement, User
from games.admin.base import Buttons
from games.models import Game, Presence, Report

SHOWN = 20
QUICK_SANCTIONS = ("warn", "mute", "lift_mute", "kick", "ban")


class Row(NamedTuple):
    item: Any
    buttons: Buttons


class Section(NamedTuple):
    rows: list[Row]
    total: int


def front_page(request: HttpRequest) -> HttpResponse:
    online = Q(pk__in=Presence.objects.values("user"))
    context = {
        "title": _("What is going on"),
        "reports": _section(request, Report, Q(resolved_at=None), "pk"),
        "online": _section(request, User, online, "name", QUICK_SANCTIONS),
        "live": _section(request, Game, Q(ended_at=None), "-started_at"),
        "announcements": _section(request, Announcement, Q(until__gt=timezone.now()), "pk"),
    }
    return admin.site.index(request, context)


def _section(
    request: HttpRequest, model: type[Model], which: Q, order: str, only: tuple[str, ...] = ()
) -> Section | None:
    """Each list's own admin says who may see it, and which of its rows."""
    model_admin: Any = admin.site.get_model_admin(model)
    if not model_admin.has_view_permission(request):
        return None
    items = model_admin.get_queryset(request).filter(which).order_by(order)
    rows = [Row(item, model_admin.buttons(request, item, only)) for item in items[:SHOWN]]
    return Section(rows, items.count())
