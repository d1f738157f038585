from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from accounts.models import User
from games.archive.search import Search, find
from games.archive.visibility import Viewer, viewer_of
from games.archive.wording import KINDS, SPEEDS
from games.models import Game
from games.models.game import is_game_id
from games.rules import backgammon
from games.views import phrases
from games.views.archive_rows import describe

PAGE_SIZE = 25


class SearchForm(forms.Form):
    player = forms.CharField(label=_("Player"), required=False, max_length=100)
    opponent = forms.CharField(label=_("Opponent"), required=False, max_length=100)
    kind = forms.ChoiceField(
        label=_("Game"), required=False, choices=[("", _("Any")), *KINDS.items()]
    )
    result = forms.ChoiceField(
        label=_("Result"),
        required=False,
        choices=[
            ("", _("Any")),
            ("won", _("Player won")),
            ("lost", _("Player lost")),
            ("drawn", _("Draw")),
            ("white", _("White won")),
            ("black", _("Black won")),
            ("none", _("No result, or aborted")),
        ],
    )
    speed = forms.ChoiceField(
        label=_("Speed"), required=False, choices=[("", _("Any")), *SPEEDS.items()]
    )
    source = forms.ChoiceField(label=_("Source"), required=False)
    since = forms.DateField(
        label=_("From"), required=False, widget=forms.DateInput({"type": "date"})
    )
    until = forms.DateField(label=_("To"), required=False, widget=forms.DateInput({"type": "date"}))

    def __init__(self, request: HttpRequest, viewer: Viewer) -> None:
        super().__init__(request.GET)
        self.viewer = viewer
        self.user = request.user if isinstance(request.user, User) else None
        sources = [("", _("Any")), ("played", _("Played here")), ("imported", _("Imported"))]
        if self.user and not self.user.is_guest:
            sources.append(("mine", _("My imports")))
        self.fields["source"].choices = sources  # type: ignore[attr-defined]

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data.copy()  # add_error removes a field from the original
        imported = {"": None, "played": False}.get(data["source"], True)
        player = None if imported else self.viewer.named(data["player"]).first()
        opponent = self.viewer.named(data["opponent"]).first()
        if data["opponent"] and (not player or not opponent or opponent == player):
            self.add_error("opponent", _("Name two people who play here, as player and opponent."))
        if data["result"] in ("won", "lost") and not data["player"]:
            self.add_error("player", _("Name the player who won or lost."))
        if data["since"] and data["until"] and data["since"] > data["until"]:
            self.add_error("until", _("This is before the first date."))
        if data["kind"] == backgammon.KIND and data["speed"]:
            self.add_error("speed", _("Only chess has speeds."))
        if data["kind"] == backgammon.KIND and data["result"] in ("white", "black", "drawn"):
            self.add_error("result", _("Only chess has this result."))
        self.search = Search(
            viewer=self.viewer,
            player=player,
            opponent=opponent,
            imported_name="" if player else data["player"],
            result=data["result"],
            kind=data["kind"],
            speed=data["speed"],
            since=data["since"],
            until=data["until"],
            imported=imported,
            imported_by=self.user if data["source"] == "mine" else None,
        )


@require_safe
def archive(request: HttpRequest) -> HttpResponse:
    viewer = viewer_of(request)
    form = SearchForm(request, viewer)
    before = _game_named(viewer, request.GET.get("before"))
    context: dict[str, Any] = {
        "phrases": phrases.PRESENCE,
        "form": form,
        "is_newest": not before,
        "is_narrowed": any(name != "player" for name in form.changed_data),
    }
    if form.is_valid():
        games = find(form.search, PAGE_SIZE + 1, before)
        context |= {
            "player": form.search.player,
            "rows": [describe(game, form.search.player) for game in games[:PAGE_SIZE]],
            "older": games[PAGE_SIZE - 1].pk if len(games) > PAGE_SIZE else None,
        }
    return render(request, "games/archive.html", context)


def _game_named(viewer: Viewer, game_id: str | None) -> Game | None:
    if not game_id:
        return None
    if not is_game_id(game_id):
        raise Http404
    return get_object_or_404(viewer.games(), pk=game_id)
