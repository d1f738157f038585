"""Games as files: PGN for chess, and for backgammon the signed record and a Jellyfish file."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.archive import exporting
from games.archive.search import with_seats
from games.archive.visibility import viewer_of
from games.models import Game, SealedRecord
from games.rules import backgammon, chess
from games.views.responses import PGN, absent, attachment, origin_of, safe_name, stream_file
from games.views.seating import require_viewable
from games.views.tournaments.sight import known_to


@require_safe
def game_pgn(request: HttpRequest, game_id: str) -> HttpResponse:
    game = _game(request, game_id)
    if game.kind != chess.KIND:
        advice = _("PGN is for chess. A finished match has a .mat file and a .json record.")
        return absent(request, _("This is a backgammon match"), advice)
    require_viewable(request, game, game.seats.all())
    text = exporting.export([game], origin_of(request), known_to(viewer_of(request)))
    return HttpResponse(text, content_type=PGN, headers=attachment(_filename(game, "pgn")))


@require_safe
def player_pgn(request: HttpRequest, name: str) -> StreamingHttpResponse:
    viewer = viewer_of(request)
    player = get_object_or_404(viewer.named(name), is_guest=False)
    chunks = exporting.games_of(player, viewer, origin_of(request), known_to(viewer))
    return stream_file(request, chunks, PGN, f"{safe_name(player.name)}_games.pgn")


@require_safe
def match_record(request: HttpRequest, game_id: str) -> HttpResponse:
    def respond(game: Game, record: str) -> HttpResponse:
        # A record has no names, and nor has its file.
        headers = attachment(f"{game.pk}.json")
        return HttpResponse(record, content_type="application/json", headers=headers)

    return _from_record(request, game_id, respond)


@require_safe
def match_mat(request: HttpRequest, game_id: str) -> HttpResponse:
    def respond(game: Game, record: str) -> HttpResponse:
        text = exporting.jellyfish(game, record)
        headers = attachment(_filename(game, "mat"))
        return HttpResponse(text, content_type="text/plain; charset=utf-8", headers=headers)

    return _from_record(request, game_id, respond)


def _from_record(
    request: HttpRequest, game_id: str, respond: Callable[[Game, str], HttpResponse]
) -> HttpResponse:
    game = _game(request, game_id)
    if sealed := SealedRecord.objects.filter(game=game).first():
        return respond(game, sealed.text)
    if game.kind != backgammon.KIND:
        advice = _("This kind of file is for backgammon. A chess game has a .pgn file.")
        return absent(request, _("This is a chess game"), advice)
    if game.ended_at is None:
        return absent(request, _("This match is not over"), _("It has a record once it ends."))
    return absent(request, _("This match was aborted"), _("An aborted match has no record."))


def _game(request: HttpRequest, game_id: str) -> Game:
    return get_object_or_404(with_seats(viewer_of(request).games()), pk=game_id)


def _filename(game: Game, extension: str) -> str:
    names = "_".join(safe_name(exporting.name_in_file(seat)) for seat in game.seats.all())
    return f"{game.started_at:%Y-%m-%d}_{names}_{game.pk}.{extension}"
