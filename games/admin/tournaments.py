"""Every tournament on the site. Arbiters work on a tournament's own pages."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from games.admin import terms
from games.admin.asking import answers, ask
from games.admin.base import ReadOnlyAdmin, actor
from games.models import Entrant, Tournament
from games.models.counting import count_of
from games.rules.game import Refusal
from games.tournaments import organising


class AudienceFilter(admin.SimpleListFilter):
    """Django's own would be headed "By for"."""

    title = _("who may join")
    parameter_name = "audience"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return Tournament.Audience.choices

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(audience=self.value()) if self.value() else queryset


@admin.register(Tournament)
class TournamentAdmin(ReadOnlyAdmin[Tournament]):
    list_display = ["name", "system", "audience", "organiser", "state", "players", "created_at"]
    list_filter = ["state", "system", AudienceFilter]
    list_select_related = ["organiser"]
    search_fields = ["id__exact", "name", "organiser__name"]
    search_help_text = _("Part of its name or its organiser's, or its id.")
    ordering = ["-created_at"]
    fields = [
        *("name", "description", "system", "audience", "classroom", "organiser", "played_on"),
        *("rated", "over_the_board", "state", "round", "players", "created_at", "ended_at"),
    ]
    actions = ["cancel"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Tournament]:
        entrants = Entrant.objects.filter(tournament=OuterRef("pk"))
        return super().get_queryset(request).annotate(entered=count_of(entrants))

    def item_context(self, request: HttpRequest, obj: Tournament) -> dict[str, Any]:
        rulings = obj.rulings.select_related("by", "board", "entrant__user").order_by("-pk")
        return super().item_context(request, obj) | {"rulings": rulings}

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Its games stay."""
        return admin.ModelAdmin.has_delete_permission(self, request)

    @admin.display(description=_("players"))
    def players(self, tournament: Any) -> int:
        return int(tournament.entered)

    @admin.display(description=_("terms"))
    def played_on(self, tournament: Tournament) -> str:
        return terms.describe(tournament.kind, tournament.terms)

    def actions_on(self, request: HttpRequest, obj: Tournament) -> list[str]:
        return [] if obj.is_over else ["cancel"]

    @admin.action(description=_("Cancel the tournament"), permissions=["moderate"])
    def cancel(self, request: HttpRequest, selected: QuerySet[Tournament]) -> HttpResponse | None:
        if not (form := forms.Form(answers(request))).is_valid():
            explanation = _("This cannot be undone. Games in progress play on, and do not count.")
            return ask(self, request, selected, form, explanation=explanation)
        for tournament in selected:
            try:
                organising.cancel(tournament, by=actor(request))
            except Refusal as refusal:
                self.message_user(request, f"{tournament}: {refusal}", messages.WARNING)
            else:
                self.log_change(request, tournament, str(_("Cancelled")))
                self.message_user(request, _("Cancelled: %s.") % tournament)
        return None
