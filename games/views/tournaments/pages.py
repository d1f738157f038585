"""A tournament's page, its projector view and its sheet for printing.

The first two keep up by asking for their own contents again, which costs the server next to
nothing while the tournament's version is the one they show.
"""

from collections.abc import Callable
from typing import Any

from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import User
from games.live.pulse import read_play_time
from games.models import Board, Entrant, Tournament
from games.rules.tournaments.sheet import Bye
from games.tournaments import entries, rights
from games.views import phrases
from games.views.tournaments import wording
from games.views.tournaments.sight import Sight
from games.views.tournaments.tables import Tables

# Pages ask less often the more players there are, so that together they ask about 25 times a
# second at most. There is one arbiter and one projector, and they keep the briskest pace.
BRISK_MS = 2000
PACE_MS_A_PLAYER = 40

PHRASES = phrases.PRESENCE | {
    "copied": phrases.SEEK["copied"],
    "copy_yourself": phrases.SEEK["copy_yourself"],
    "board_title": _("Board {number}: {white} against {black}"),
    "not_answered": _("The server did not answer. See whether it was done, and try again if not."),
}

Context = dict[str, Any]


@require_safe
def tournament_page(request: HttpRequest, tournament_id: str) -> HttpResponse:
    sight = Sight.of(request, tournament_id)
    context = _event(sight) | {"phrases": PHRASES}
    return render(request, "tournaments/tournament.html", context)


@require_safe
@never_cache
def tournament_news(request: HttpRequest, tournament_id: str) -> HttpResponse:
    return _news(Sight.of(request, tournament_id), "tournaments/event.html", _event)


@require_safe
def projector(request: HttpRequest, tournament_id: str) -> HttpResponse:
    context = _screen(Sight.of(request, tournament_id))
    return render(request, "tournaments/projector.html", context)


@require_safe
@never_cache
def projector_news(request: HttpRequest, tournament_id: str) -> HttpResponse:
    return _news(Sight.of(request, tournament_id), "tournaments/screen.html", _screen)


@require_safe
def sheet(request: HttpRequest, tournament_id: str) -> HttpResponse:
    sight = Sight.of(request, tournament_id)
    tournament, tables, round_ = sight.tournament, Tables(sight), _chosen_round(sight)
    context = _heading(tournament) | {"round": round_, "standings": tables.draw("standings")}
    if round_ and not tournament.is_arena:
        context["pairings"] = tables.draw("pairings", round_=round_)
        context["crosstable"] = tables.draw("crosstable")
    return render(request, "tournaments/sheet.html", context)


def _news(sight: Sight, template: str, context: Callable[[Sight], Context]) -> HttpResponse:
    if sight.request.headers.get("X-Shown-Version") == str(sight.tournament.version):
        return HttpResponse(status=204)
    return render(sight.request, template, context(sight))


def _event(sight: Sight) -> Context:
    tournament, tables, now_ms = sight.tournament, Tables(sight), read_play_time()
    context = _state(sight, tables, now_ms) | _own_part(sight, now_ms)
    tabs = _tabs(sight)
    if (tab := sight.request.GET.get("show", "")) not in tabs:
        runs_a_round = sight.is_arbiter and "pairings" in tabs and not tournament.is_over
        tab = "pairings" if runs_a_round else "standings"
    round_ = _chosen_round(sight) if tab == "pairings" else 0
    controls = sight.is_arbiter and tab in ("pairings", "players", "log")
    context |= {
        "tabs": tabs,
        "tab": tab,
        "round": round_,
        "paired_rounds": range(1, tournament.round + 1),
        "coming_rounds": range(tournament.round + 1, tournament.rounds + 1),
        "table": tables.draw(tab, round_=round_, controls=controls),
        "is_arbiter": sight.is_arbiter,
    }
    if sight.is_arbiter:
        user = sight.request.user
        context["may_add_accounts"] = isinstance(user, User) and rights.is_organiser(user)
    else:
        context["pace_ms"] = max(BRISK_MS, PACE_MS_A_PLAYER * context["player_count"])
    return context


def _screen(sight: Sight) -> Context:
    tournament, tables = sight.tournament, Tables(sight)
    context = _state(sight, tables, read_play_time()) | {"standings": tables.draw("standings")}
    if tournament.state == Tournament.State.RUNNING:
        context["pairings"] = tables.draw("pairings", round_=tournament.round)
    return context


def _heading(tournament: Tournament) -> Context:
    return {
        "tournament": tournament,
        "summary": wording.summary(tournament),
        "progress": wording.progress(tournament),
    }


def _state(sight: Sight, tables: Tables, now_ms: int) -> Context:
    tournament = sight.tournament
    pending = tournament.boards.filter(Board.PENDING).aggregate(
        pending=Count("pk"), to_type=Count("pk", filter=Q(over_the_board=True))
    )
    finished = tournament.state == Tournament.State.FINISHED
    return (_heading(tournament) | pending) | {
        "address": sight.request.build_absolute_uri(tournament.get_absolute_url()),
        "player_count": tournament.entrants.filter(status=Entrant.Status.PLAYING).count(),
        "countdown": _countdown(tournament, now_ms),
        "podium": tables.draw("podium") if finished else "",
        "pace_ms": BRISK_MS,
    }


def _countdown(tournament: Tournament, now_ms: int) -> Context | None:
    if tournament.is_over or tournament.trouble:
        return None
    if tournament.due_ms is not None:
        until = _("left") if tournament.is_arena else _("to round %d") % (tournament.round + 1)
        return {"ms": tournament.due_ms - now_ms, "until": until}
    if tournament.starts_at and not tournament.round:
        wait_s = (tournament.starts_at - timezone.now()).total_seconds()
        return {"ms": round(wait_s * 1000), "until": _("to the start")}
    return None


def _tabs(sight: Sight) -> Context:
    tournament = sight.tournament
    tabs = {"standings": _("Standings") if tournament.round else _("Entries")}
    if tournament.round:
        tabs["pairings"] = _("Games") if tournament.is_arena else _("Pairings")
        if not tournament.is_arena:
            tabs["crosstable"] = _("Crosstable")
    if sight.is_arbiter:
        tabs["players"] = _("Players")
    if tournament.round or sight.is_arbiter:
        tabs["log"] = _("Log")
    return tabs


def _chosen_round(sight: Sight) -> int:
    latest = sight.tournament.round
    rounds = {str(number): number for number in range(1, latest + 1)}
    return rounds.get(sight.request.GET.get("round", ""), latest)


def _own_part(sight: Sight, now_ms: int) -> Context:
    tournament, user = sight.tournament, sight.request.user
    if not user.is_authenticated:
        return {}
    if (own := tournament.entrants.filter(user=user).first()) is None:
        return {"why_not_join": entries.why_not_join(user, tournament)}
    boards = tournament.boards.filter(Q(white=own) | Q(black=own), round=tournament.round)
    board = boards.select_related("white__user", "black__user").order_by("number").last()
    byes = {int(number): wording.BYES[Bye(bye)] for number, bye in own.byes.items()}
    context: Context = {
        "own": own,
        "own_byes": {number: byes[number] for number in sorted(byes) if number > tournament.round},
    }
    if board and board.black is None:
        context["own_bye"] = wording.BYES[Bye(board.bye)]
    elif board and board.black and not board.result:
        plays_white = board.white == own
        context |= {
            "own_board": board,
            "plays_white": plays_white,
            "opponent": sight.name(board.black if plays_white else board.white),
            "forfeit_in_ms": board.forfeit_ms and board.forfeit_ms - now_ms,
        }
    return context
