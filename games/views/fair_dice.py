"""What backgammon's dice prove, and the page that checks a record. Neither shows any player."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.live.matches.secrets import server_pub
from games.views import backgammon_phrases


@login_not_required
@require_safe
def fair_dice(request: HttpRequest) -> HttpResponse:
    return render(request, "games/fair_dice.html", {"server_key": server_pub()})


@login_not_required
@require_safe
def check_record(request: HttpRequest) -> HttpResponse:
    """The browser does the checking, and the file is never sent here."""
    context = {"server_key": server_pub(), "phrases": backgammon_phrases.CHECK}
    return render(request, "games/check_record.html", context)
