import threading
from itertools import islice
from typing import cast

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods

from accounts import throttles
from accounts.models import User
from accounts.text_files import TextFileForm
from games.archive import importing, repeats
from games.archive.pacing import Pacer
from games.rules.game import Refusal
from games.views import phrases

MAX_BYTES = importing.MEGABYTE
MAX_GAMES = 200
PATIENCE_S = 10
TOO_LARGE = _("That is more than 1 MB. Split it, or ask an admin to import it.")

# However many people import at once, live games share the processor with only one of them.
_turn = threading.Lock()


class ImportForm(TextFileForm):
    max_bytes, too_large = MAX_BYTES, TOO_LARGE
    one_or_other = _("Either paste PGN or choose a file.")

    text = forms.CharField(
        label=_("Paste PGN"),
        required=False,
        strip=False,  # so that a refusal counts lines as the person does
        widget=forms.Textarea({"rows": 9, "spellcheck": "false", "autocapitalize": "off"}),
    )
    file = forms.FileField(
        label=_("Or choose a file"), required=False, widget=forms.FileInput({"accept": ".pgn,.txt"})
    )


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def import_games(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    if user.is_guest:
        raise PermissionDenied(_("Importing games needs an account."))
    if user.is_muted:  # a game's tags are free text, which others read
        raise PermissionDenied(user.mute_notice)
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if form.is_valid():
        try:
            ids, known = _import(form.content, user)
        except ValidationError as error:
            form.add_error(None, error)
        else:
            if known or len(ids) > 1:
                messages.success(request, _outcome(len(ids) - known, known))
            if len(ids) == 1:
                return redirect("game", ids[0])
            return redirect(reverse("archive", query={"source": "mine"}))
    context = {
        "phrases": phrases.PRESENCE,
        "form": form,
        "max_bytes": MAX_BYTES,
        "max_games": MAX_GAMES,
        "too_large": TOO_LARGE,
    }
    return render(request, "games/import.html", context)


def _outcome(new: int, known: int) -> str:
    if not new:
        return ngettext(
            "You had imported this game before.", "You had imported these games before.", known
        )
    said = ngettext("Imported %d game.", "Imported %d games.", new) % new
    more = ngettext("%d more was there already.", "%d more were there already.", known) % known
    return f"{said} {more}" if known else said


def _import(text: str, user: User) -> tuple[list[str], int]:
    """Every game's id, and how many of them were there already."""
    throttles.imports(user.pk).spend()
    if not _turn.acquire(timeout=PATIENCE_S):
        raise ValidationError(_("Other imports are running. Try again in a minute."))
    try:
        games = list(islice(importing.read(text, by=user, pause=Pacer()), MAX_GAMES + 1))
        if len(games) > MAX_GAMES:
            raise ValidationError(
                _("That is more than %(count)d games. Split it, or ask an admin to import it."),
                params={"count": MAX_GAMES},
            )
        found = repeats.find(games, by=user, pause=Pacer())
        return list(repeats.store_the_rest(games, found)), sum(map(bool, found))
    except Refusal as refusal:
        raise ValidationError(f"{refusal} {_('Nothing was imported.')}") from None
    finally:
        _turn.release()
