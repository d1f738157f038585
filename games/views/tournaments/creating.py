"""The pages that create a tournament, from a form or a file, and that change its settings."""

from typing import cast

from django import forms
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from accounts import throttles
from accounts.models import User
from accounts.text_files import TextFileForm
from games.models import Tournament
from games.rules.game import Refusal
from games.tournaments import rights, trf
from games.views.tournaments.forms import TournamentForm
from games.views.tournaments.sight import Sight

takes_a_form = require_http_methods(["GET", "HEAD", "POST"])


class ReportForm(TextFileForm):
    max_bytes, too_large = trf.MAX_BYTES, trf.TOO_LARGE

    file = forms.FileField(label=_("TRF file"), widget=forms.FileInput({"accept": ".trf,.txt"}))


@takes_a_form
@login_required
def new_tournament(request: HttpRequest) -> HttpResponse:
    _require_creator(request)
    return _form_page(request, None)


@takes_a_form
@login_required
def tournament_settings(request: HttpRequest, tournament_id: str) -> HttpResponse:
    sight = Sight.of(request, tournament_id)
    if not sight.is_arbiter:
        raise PermissionDenied(_("Only the arbiter can change a tournament."))
    return _form_page(request, sight.tournament)


@takes_a_form
@login_required
def import_tournament(request: HttpRequest) -> HttpResponse:
    user = _require_creator(request)
    form = ReportForm(request.POST, request.FILES) if request.method == "POST" else ReportForm()
    if form.is_valid():
        try:
            throttles.imports(user.pk).spend()
            return redirect(trf.store(trf.read(form.content), user))
        except ValidationError as error:
            form.add_error(None, error)
        except Refusal as refusal:
            form.add_error(None, f"{refusal} {_('Nothing was imported.')}")
    context = {"form": form, "max_bytes": trf.MAX_BYTES, "too_large": trf.TOO_LARGE}
    return render(request, "tournaments/import.html", context)


def _require_creator(request: HttpRequest) -> User:
    if reason := rights.why_not_create(request.user):
        raise PermissionDenied(reason)
    return cast(User, request.user)


def _form_page(request: HttpRequest, tournament: Tournament | None) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    form = TournamentForm(data, cast(User, request.user), tournament)
    if form.is_valid() and (saved := form.save()):
        return redirect(saved)
    return render(request, "tournaments/form.html", {"form": form, "tournament": tournament})
