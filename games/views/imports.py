import threading
from datetime import timedelta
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
from django.views.decorators.http import require_http_methods

from accounts.models import User
from accounts.throttles import Throttle
from games.archive import importing
from games.archive.pacing import Pacer
from games.rules.game import Refusal
from games.views import phrases
from games.views.presence import presence_context

MAX_BYTES = importing.MEGABYTE
MAX_GAMES = 200
BURST, REFILL = 10, timedelta(minutes=2)
PATIENCE_S = 10
TOO_LARGE = _("That is more than 1 MB. Split it, or ask an admin to import it.")

# However many people import at once, live games share the processor with only one of them.
_turn = threading.Lock()


class ImportForm(forms.Form):
    text = forms.CharField(
        label=_("Paste PGN"),
        required=False,
        strip=False,  # so that a refusal counts lines as the person does
        widget=forms.Textarea({"rows": 9, "spellcheck": "false", "autocapitalize": "off"}),
    )
    file = forms.FileField(
        label=_("Or choose a file"), required=False, widget=forms.FileInput({"accept": ".pgn,.txt"})
    )
    encoding = forms.ChoiceField(
        label=_("The file's encoding"),
        required=False,
        choices=[
            ("utf-8", _("UTF-8 (usual)")),
            ("windows-1252", _("Windows-1252 or Latin-1")),
            ("windows-1251", _("Windows-1251 (Cyrillic)")),
            ("utf-16", _("UTF-16")),
        ],
    )

    def clean(self) -> None:
        if self.errors:
            return
        text, file = self.cleaned_data["text"], self.cleaned_data["file"]
        if bool(text.strip()) == bool(file):
            raise ValidationError(_("Either paste PGN or choose a file."))
        if (file.size if file else len(text.encode())) > MAX_BYTES:
            raise ValidationError(TOO_LARGE)
        try:
            encoding = self.cleaned_data["encoding"] or "utf-8"
            self.pgn = importing.decode(file.read(), encoding) if file else text
        except Refusal as refusal:
            advice = _("Choose the file again, and the encoding that it was saved in.")
            raise ValidationError(f"{refusal} {advice}") from None


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def import_games(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    if user.is_guest:
        raise PermissionDenied(_("Importing games needs an account."))
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if form.is_valid():
        try:
            ids = _import(form.pgn, user)
        except ValidationError as error:
            form.add_error(None, error)
        else:
            if len(ids) == 1:
                return redirect("game", ids[0])
            messages.success(request, _("Imported %(count)d games.") % {"count": len(ids)})
            return redirect(reverse("archive", query={"source": "mine"}))
    context = {
        "phrases": phrases.PRESENCE,
        "form": form,
        "max_bytes": MAX_BYTES,
        "max_games": MAX_GAMES,
        "too_large": TOO_LARGE,
    }
    return render(request, "games/import.html", context | presence_context(request))


def _import(text: str, user: User) -> list[str]:
    Throttle(f"imports {user.pk}", BURST, REFILL).spend()
    if not _turn.acquire(timeout=PATIENCE_S):
        raise ValidationError(_("Other imports are running. Try again in a minute."))
    try:
        games = list(islice(importing.read(text, by=user, pause=Pacer()), MAX_GAMES + 1))
        if len(games) > MAX_GAMES:
            raise ValidationError(
                _("That is more than %(count)d games. Split it, or ask an admin to import it."),
                params={"count": MAX_GAMES},
            )
        return list(importing.store(games))
    except Refusal as refusal:
        raise ValidationError(f"{refusal} {_('Nothing was imported.')}") from None
    finally:
        _turn.release()
