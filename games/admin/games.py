from typing import Any, cast

from django import forms
from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from accounts.models import Deed, User
from accounts.models.user import MAX_REASON_LENGTH, with_reason
from games.admin import chat, history, terms
from games.admin.asking import LineField, answers, ask
from games.admin.base import ReadOnlyAdmin, actor, may_manage
from games.admin.lists import EitherFilter
from games.archive.search import with_seats
from games.archive.wording import KINDS
from games.live import arbiter
from games.models import Game, Outage, Seat
from games.models.game import is_game_id
from games.rules import backgammon, chess
from games.rules.game import Abort, Adjudicate, Refusal

VERDICTS = {"*": Abort(), "1-0": Adjudicate(0), "0-1": Adjudicate(1), "1/2-1/2": Adjudicate(None)}


class VerdictForm(forms.Form):
    result = forms.ChoiceField(label=_("Result"), widget=forms.RadioSelect, initial="*")
    reason = LineField(label=_("Reason, for the log"), required=False, max_length=MAX_REASON_LENGTH)

    def __init__(self, data: Any, games: QuerySet[Game]) -> None:
        super().__init__(data)
        names: list[Any] = [_("The first player"), _("The second player")]
        if len(few := games[:2]) == 1:
            names = [seat.player_name for seat in few[0].seats.all()]
        choices: list[Any] = [("*", _("Abort, with no result"))]
        choices += [(result, _("%s wins") % names[n]) for n, result in enumerate(["1-0", "0-1"])]
        if not games.filter(kind=backgammon.KIND).exists():
            choices.append(("1/2-1/2", _("Draw")))
        cast(forms.ChoiceField, self.fields["result"]).choices = choices


class LiveFilter(EitherFilter):
    title = _("state")
    parameter_name = "live"
    condition = Q(ended_at=None)
    labels = _("Live"), _("Finished")

    def queryset(self, request: HttpRequest, queryset: QuerySet[Game]) -> QuerySet[Game]:
        if self.value() == "1":  # or SQLite walks every game, to be spared sorting a few
            return queryset.filter(pk__in=Game.objects.filter(self.condition))
        return super().queryset(request, queryset)


class KindFilter(EitherFilter):
    """Django's own would read every game to find the kinds."""

    title = _("game")
    parameter_name = "kind"
    condition = Q(pool=backgammon.POOL)  # which has an index, and the kind has none
    values = backgammon.KIND, chess.KIND
    labels = KINDS[backgammon.KIND], KINDS[chess.KIND]


class RatedFilter(EitherFilter):
    title = _("rated")
    parameter_name = "rated__exact"
    condition = Q(rated=True)


class ImportedFilter(EitherFilter):
    title = _("imported")
    parameter_name = "imported__exact"
    condition = Q(imported=True)


@admin.register(Game)
class GameAdmin(ReadOnlyAdmin[Game]):
    list_display = ["game", "players", "result", "played_as", "started_at"]
    list_filter = [LiveFilter, KindFilter, RatedFilter, ImportedFilter]
    search_fields = ["id"]
    search_help_text = _("A player's name, or a game's id.")
    ordering = ["-started_at"]
    fields = ["players", "result", "played_as", "rated", "spectating", "started_at", "ended_at"]
    actions = ["end"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return with_seats(super().get_queryset(request))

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
        return terms.describe(game.kind, game.terms)

    @admin.display(description=_("players"))
    def players(self, game: Game) -> str:
        first, second = (seat.player_name for seat in game.seats.all())
        return _("%(first)s against %(second)s") % {"first": first, "second": second}

    @admin.display(description=_("result"))
    def result(self, game: Game) -> str:
        if game.ended_at is None:
            return str(_("live"))
        score = {"won": "1-0", "lost": "0-1", "drawn": "1/2-1/2"}.get(game.seats.all()[0].outcome)
        points = " ({}-{})".format(*game.score) if game.score else ""
        return f"{score or '*'}, {game.reason.replace('_', ' ')}{points}"

    def story(self, game: Game) -> dict[str, Any]:
        """For admin/item.html."""
        return {"history_of": self._pairing(game), "history": history.lines(game.id)}

    def item_context(self, request: HttpRequest, obj: Game) -> dict[str, Any]:
        lines = chat.lines_for(request, game=obj.id)
        return super().item_context(request, obj) | self.story(obj) | {"chat": lines}

    def actions_on(self, request: HttpRequest, obj: Game) -> list[str]:
        return ["end"] if obj.ended_at is None and _may_end(request, obj) else []

    @admin.action(description=_("Abort or adjudicate"), permissions=["moderate"])
    def end(self, request: HttpRequest, games: QuerySet[Game]) -> HttpResponse | None:
        form = VerdictForm(answers(request), games)
        if not form.is_valid():
            effect = _("These games end at once. A win or a draw counts for ratings, as any does.")
            return ask(self, request, games, form, explanation=effect, describe=self._pairing)
        result, reason = form.cleaned_data["result"], form.cleaned_data["reason"]
        verdict = _("aborted") if result == "*" else _("adjudicated %s") % result
        for game in games:
            try:
                if not _may_end(request, game):
                    raise Refusal(_("Only an admin can end a game in which staff play."))
                arbiter.act(game.id, VERDICTS[result])
            except Refusal as refusal:
                self.message_user(request, f"{self._pairing(game)}: {refusal}", messages.WARNING)
            else:
                detail = with_reason(f"{_('Game')} {game.id}, {verdict}", reason)
                Deed.log(actor(request), Deed.Action.END_GAME, detail=detail)
                self.message_user(request, f"{self._pairing(game)}: {verdict}.")
        return None

    def _pairing(self, game: Game) -> str:
        return f"{_('Game')} {game.id}, {self.players(game)}"


def _may_end(request: HttpRequest, game: Game) -> bool:
    """So a moderator cannot award themselves a game, either."""
    return all(may_manage(request, seat.user) for seat in game.seats.all())


@admin.register(Outage)
class OutageAdmin(ReadOnlyAdmin[Outage]):
    list_display = ["began_at", "ended_at"]
