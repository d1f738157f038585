"""A player tells the moderators about another."""

from datetime import timedelta
from typing import cast

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _

from accounts.addresses import limit_key
from accounts.models import User
from accounts.throttles import Throttle
from games.archive.visibility import Viewer
from games.models import Game, Report
from games.models.game import is_game_id


class ReportForm(forms.ModelForm[Report]):
    class Meta:
        model = Report
        fields = ["category", "text"]
        labels = {"category": _("What is wrong?"), "text": _("What happened? (optional)")}
        widgets = {"text": forms.Textarea({"rows": 4})}


@login_required
def report(request: HttpRequest, user_id: int) -> HttpResponse:
    reporter = cast(User, request.user)
    viewer = Viewer.of(reporter)
    others = User.objects.filter(viewer.sees_user(), is_deleted=False).exclude(pk=reporter.pk)
    about = get_object_or_404(others, pk=user_id)
    game = _game(viewer, about, request.GET["game"]) if request.GET.get("game") else None
    form = ReportForm(
        request.POST if request.method == "POST" else None,
        instance=Report(reporter=reporter, about=about, game=game),
    )
    if form.is_valid():
        try:
            _file(form.instance, request.META["REMOTE_ADDR"])
        except ValidationError as error:
            form.add_error(None, error)
        else:
            messages.success(request, _("Thank you. A moderator will look at your report."))
            return redirect(game or "home")
    return render(request, "games/report.html", {"form": form, "about": about, "game": game})


def _game(viewer: Viewer, about: User, game_id: str) -> Game:
    """One in which that person played or spoke."""
    game = viewer.games().filter(pk=game_id).first() if is_game_id(game_id) else None
    if game and (
        game.seats.filter(user=about).exists() or game.chat_lines.filter(user=about).exists()
    ):
        return game
    raise Http404


@transaction.atomic
def _file(new: Report, address: str) -> None:
    """Raises ValidationError."""
    Throttle(f"reports by {new.reporter_id}", burst=5, refill=timedelta(minutes=10)).spend()
    # Anyone can be a new guest as often as they like.
    if new.reporter.is_guest and (key := limit_key(address)):
        Throttle(f"reports from {key}", burst=20, refill=timedelta(minutes=5)).spend()
    same = {"about": new.about, "game": new.game, "category": new.category, "text": new.text}
    if not new.reporter.reports_made.filter(resolved_at=None, **same).exists():
        new.save()
