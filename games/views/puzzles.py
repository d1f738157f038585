"""The puzzles' pages. Each takes its answers by POST, in JSON, and replies with its new data."""

from collections.abc import Callable
from datetime import date
from typing import Annotated, Any, TypeVar

import msgspec
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from msgspec import Meta, Struct

from accounts import access
from accounts.mail import outbox
from games.models import Bank
from games.puzzles import daily, lichess, training
from games.puzzles.chess import OwnMoves
from games.puzzles.judging import Reply
from games.rules.backgammon.board import Hops
from games.rules.game import Refusal
from games.views import puzzle_phrases
from games.views.presence import guest_context
from games.views.seating import COLORS

T = TypeVar("T")

_page_or_answer = require_http_methods(["GET", "HEAD", "POST"])


class ChessAnswer(Struct):
    date: date
    played: OwnMoves


class BackgammonAnswer(Struct):
    date: date
    played: Annotated[Hops, Meta(max_length=4)]


class TrainingAnswer(Struct):
    id: Annotated[str, Meta(pattern=rf"^{lichess.ID}\Z")]
    played: OwnMoves


@_page_or_answer
@never_cache
def chess_puzzle(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _answer_daily(request, Bank.CHESS, ChessAnswer)
    return _chess_page(request, _todays(request, Bank.CHESS))


@_page_or_answer
@never_cache
def backgammon_puzzle(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _answer_daily(request, Bank.BACKGAMMON, BackgammonAnswer)
    sheet = _todays(request, Bank.BACKGAMMON)
    return _page(request, "backgammon", sheet, COLORS[sheet.puzzle.turn], puzzle_phrases.BACKGAMMON)


@_page_or_answer
@never_cache
def trainer(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _answer(
            request,
            TrainingAnswer,
            lambda user_id, given: training.answer(user_id, given.id, given.played),
        )
    return _chess_page(request, training.show(request.user.pk))


def _todays(request: HttpRequest, kind: str) -> daily.Sheet:
    return daily.show(daily.choose(kind, daily.today()), request.user.pk)


def _chess_page(request: HttpRequest, sheet: daily.Sheet | training.Sheet) -> HttpResponse:
    return _page(request, "chess", sheet, sheet.puzzle.turn, puzzle_phrases.CHESS)


def _page(
    request: HttpRequest, game: str, sheet: object, near: str, phrases: dict[str, Any]
) -> HttpResponse:
    context = {
        "sheet": sheet,
        "data": msgspec.to_builtins(sheet),
        "near": near,
        "colors": COLORS,
        "phrases": phrases,
        "offers_mail": outbox.is_available() and not access.role_of(request.user).pupil,
    }
    context |= guest_context()
    return render(request, f"games/puzzles/{game}.html", context)


def _answer_daily(
    request: HttpRequest, kind: str, shape: type[ChessAnswer | BackgammonAnswer]
) -> HttpResponse:
    def judge(user_id: int, given: Any) -> daily.Sheet | Reply:
        outcome = daily.answer(user_id, kind, given.date, given.played)
        return outcome if isinstance(outcome, Reply) else outcome[0]

    return _answer(request, shape, judge)


def _answer(
    request: HttpRequest, shape: type[T], judge: Callable[[int, T], object]
) -> HttpResponse:
    if request.user.pk is None:
        return JsonResponse({"error": _("You are signed out. Reload the page.")}, status=403)
    try:
        given = msgspec.json.decode(request.body, type=shape)
        return JsonResponse(msgspec.to_builtins(judge(request.user.pk, given)))
    except (msgspec.DecodeError, RecursionError, UnicodeError, Refusal) as error:
        return JsonResponse({"error": str(error)}, status=400)
