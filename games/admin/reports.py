from typing import Any

from django import forms
from django.contrib import admin
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from accounts.models import Deed, User
from accounts.models.user import MAX_REASON_LENGTH, with_reason
from games.admin import chat, log
from games.admin.asking import LineField, answers, ask
from games.admin.base import ReadOnlyAdmin, actor
from games.admin.lists import EitherFilter
from games.models import Game, Report


class ResolutionForm(forms.Form):
    resolution = LineField(
        label=_("What was done, for the other moderators"),
        required=False,
        max_length=MAX_REASON_LENGTH,
    )


class OpenFilter(EitherFilter):
    title = _("state")
    parameter_name = "open"
    condition = Q(resolved_at=None)
    labels = _("Open"), _("Resolved")


@admin.register(Report)
class ReportAdmin(ReadOnlyAdmin[Report]):
    list_display = ["__str__", "about", "category", "gist", "reporter", "created_at", "resolved_at"]
    list_filter = [OpenFilter, "category"]
    search_fields = ["about__name", "reporter__name"]
    search_help_text = _("Part of either person's name.")
    ordering = ["-pk"]
    actions = ["resolve"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        """Those about staff are for admins, so no moderator reads or buries their own."""
        reports = super().get_queryset(request).select_related("about", "reporter")
        if actor(request).is_superuser:
            return reports
        return reports.filter(about__is_staff=False, about__is_superuser=False)

    def get_fields(self, request: HttpRequest, obj: Report | None = None) -> Any:
        fields = ["about", "category", "text", "reporter", "created_at", "game"]
        return [*fields, "resolved_at", "resolution"] if obj and obj.resolved_at else fields

    @admin.display(description=_("what happened"))
    def gist(self, report: Report) -> str:
        return Truncator(report.text).chars(60)

    def actions_on(self, request: HttpRequest, obj: Report) -> list[str]:
        return [] if obj.resolved_at else ["resolve"]

    def item_context(self, request: HttpRequest, obj: Report) -> dict[str, Any]:
        users: Any = self.admin_site.get_model_admin(User)
        games: Any = self.admin_site.get_model_admin(Game)
        context = super().item_context(request, obj) | {
            "person_buttons": users.buttons(request, obj.about),
            "record": log.record_of(request, obj.about),
            "chat": chat.lines_for(request, game=obj.game_id, user=obj.about),
        }
        if obj.game and games.has_view_permission(request):
            game = games.get_queryset(request).get(pk=obj.game_id)
            context |= {"game_buttons": games.buttons(request, game)} | games.story(game)
        return context

    @admin.action(description=_("Resolve"), permissions=["moderate"])
    def resolve(self, request: HttpRequest, reports: QuerySet[Report]) -> HttpResponse | None:
        form = ResolutionForm(answers(request))
        if not form.is_valid():
            effect = _("These reports leave the front page. Nobody is told.")
            return ask(self, request, reports, form, explanation=effect, describe=_describe)
        resolution = form.cleaned_data["resolution"]
        count = sum(_resolve(report, actor(request), resolution) for report in reports)
        self.message_user(request, _("Reports resolved: %d.") % count)
        return None


def _describe(report: Report) -> str:
    return f"{report.about}: {report.get_category_display()}"


@transaction.atomic
def _resolve(report: Report, by: User, resolution: str) -> bool:
    still_open = Report.objects.filter(pk=report.pk, resolved_at=None)
    if not still_open.update(resolved_at=timezone.now(), resolution=resolution):
        return False
    Deed.log(by, Deed.Action.RESOLVE, report.about, with_reason(str(report), resolution))
    return True
