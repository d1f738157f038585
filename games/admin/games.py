from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.admin import history, terms
from games.admin.asking import answers, ask
from games.admin.read_only import ReadOnlyAdmin
from games.live import arbiter
from games.models import Game, Outage, Seat
from games.models.game import is_game_id
from games.rules.chess.actions import Abort, Adjudicate
from games.rules.game import Refusal

VERDICTS = {"1-0": Adjudicate(0), "0-1": Adjudicate(1), "1/2-1/2": Adjudicate(None), "*": Abort()}
VERDICT_NAMES = {
    "*": _("Aborted, with no result"),
    "1-0": _("White wins"),
    "0-1": _("Black wins"),
    "1/2-1/2": _("Draw"),
}


class VerdictForm(forms.Form):
    result = forms.ChoiceField(label=_("Result"), choices=list(VERDICT_NAMES.items()))


class LiveFilter(admin.SimpleListFilter):
    title = _("state")
    parameter_name = "live"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("1", _("Live")), ("0", _("Finished"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Game]) -> QuerySet[Game]:
        return queryset.filter(ended_at__isnull=self.value() == "1") if self.value() else queryset


@admin.register(Game)
class GameAdmin(ReadOnlyAdmin[Game]):
    list_display = ["game", "white", "black", "result", "played_as", "started_at"]
    list_filter = [LiveFilter, "rated", "imported"]
    search_fields = ["id"]
    search_help_text = _("A player's name, or a game's id.")
    ordering = ["-started_at"]
    fieldsets = [
        (None, {"fields": ["white", "black", "result", "played_as", "rated", "spectating"]}),
        (_("History"), {"fields": ["started_at", "ended_at", "moves"]}),
    ]
    actions = ["end"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        seats = Seat.objects.select_related("user").order_by("number")
        return super().get_queryset(request).prefetch_related(Prefetch("seats", seats))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Game], search_term: str
    ) -> tuple[QuerySet[Game], bool]:
        """Exact matches, which indexes can find among any number of games."""
        if not (term := search_term.strip()):
            return queryset, False
        played = Q(pk__in=Seat.objects.filter(user__in=User.objects.named(term)).values("game"))
        return queryset.filter(played | Q(pk=term) if is_game_id(term) else played), False

    @admin.display(description=_("game"))
    def game(self, game: Game) -> str:
        return game.id

    @admin.display(description=_("terms"))
    def played_as(self, game: Game) -> str:
        return terms.describe(game.terms)

    @admin.display(description=_("white"))
    def white(self, game: Game) -> str:
        return game.seats.all()[0].player_name

    @admin.display(description=_("black"))
    def black(self, game: Game) -> str:
        return game.seats.all()[1].player_name

    @admin.display(description=_("result"))
    def result(self, game: Game) -> str:
        if game.ended_at is None:
            return str(_("live"))
        score = {"won": "1-0", "lost": "0-1", "drawn": "1/2-1/2"}.get(game.seats.all()[0].outcome)
        return f"{score or '*'}, {game.reason.replace('_', ' ')}"

    @admin.display(description=_("moves"))
    def moves(self, game: Game) -> str:
        return render_to_string("admin/games/history.html", {"lines": history.lines(game.id)})

    @admin.action(description=_("Abort or adjudicate the selected games"), permissions=["moderate"])
    def end(self, request: HttpRequest, games: QuerySet[Game]) -> HttpResponse | None:
        form = VerdictForm(answers(request))
        if not form.is_valid():
            return ask(
                self,
                request,
                games,
                form,
                title=_("End games"),
                explanation=_("These games end at once, and this cannot be undone."),
                describe=self._pairing,
            )
        result = form.cleaned_data["result"]
        for game in games:
            try:
                arbiter.act(game.id, VERDICTS[result])
            except Refusal as refusal:
                self.message_user(request, f"{self._pairing(game)}: {refusal}", messages.WARNING)
            else:
                self.log_change(request, game, _("Ended as %s") % result)
                self.message_user(request, f"{self._pairing(game)}: {VERDICT_NAMES[result]}.")
        return None

    def _pairing(self, game: Game) -> str:
        names = {"id": game.id, "white": self.white(game), "black": self.black(game)}
        return _("Game %(id)s, %(white)s against %(black)s") % names


@admin.register(Outage)
class OutageAdmin(ReadOnlyAdmin[Outage]):
    list_display = ["began_at", "ended_at"]
