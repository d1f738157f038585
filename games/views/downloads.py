"""Games as files: PGN for chess, and for backgammon the signed record and a Jellyfish file."""

import re
from collections.abc import AsyncIterator, Callable, Iterator

from asgiref.sync import sync_to_async
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.archive import exporting
from games.archive.search import with_seats
from games.archive.visibility import viewer_of
from games.models import Game, SealedRecord
from games.rules import backgammon, chess
from games.views.tournaments.sight import known_to

PGN = "application/x-chess-pgn; charset=utf-8"


@require_safe
def game_pgn(request: HttpRequest, game_id: str) -> HttpResponse:
    game = _game(request, game_id)
    if game.kind != chess.KIND:
        advice = _("PGN is for chess. A finished match has a .mat file and a .json record.")
        return absent(request, _("This is a backgammon match"), advice)
    is_player = request.user.is_authenticated and request.user in [s.user for s in game.seats.all()]
    if not (game.spectating or game.ended_at or is_player):
        raise PermissionDenied(_("This game has no spectators. You can see it once it is over."))
    text = exporting.export([game], origin_of(request), known_to(viewer_of(request)))
    return HttpResponse(text, content_type=PGN, headers=attachment(_filename(game, "pgn")))


@require_safe
def player_pgn(request: HttpRequest, name: str) -> StreamingHttpResponse:
    viewer = viewer_of(request)
    player = get_object_or_404(viewer.named(name), is_guest=False)
    chunks = exporting.games_of(player, viewer, origin_of(request), known_to(viewer))
    return stream_pgn(request, chunks, f"{safe_name(player.name)}_games.pgn")


def stream_pgn(request: HttpRequest, chunks: Iterator[str], filename: str) -> StreamingHttpResponse:
    @sync_to_async
    def next_chunk() -> str | None:
        text = next(chunks, None)
        # A slow download must not keep one of the pool's few connections.
        if connection.settings_dict["OPTIONS"].get("pool") and not connection.in_atomic_block:
            connection.close()
        return text

    # Under ASGI, Django would gather all of a plain iterator before it sent any.
    async def stream() -> AsyncIterator[str]:
        while request.method == "GET" and (text := await next_chunk()) is not None:
            yield text

    return StreamingHttpResponse(stream(), content_type=PGN, headers=attachment(filename))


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


def absent(request: HttpRequest, heading: str, explanation: str) -> HttpResponse:
    context = {"heading": heading, "explanation": explanation}
    return render(request, "games/absent.html", context, status=404)


def origin_of(request: HttpRequest) -> str:
    return request.build_absolute_uri("/").removesuffix("/")


def _filename(game: Game, extension: str) -> str:
    names = "_".join(safe_name(exporting.name_in_file(seat)) for seat in game.seats.all())
    return f"{game.started_at:%Y-%m-%d}_{names}_{game.pk}.{extension}"


def safe_name(name: str) -> str:
    return re.sub(r"\W+", "-", name).strip("-")[:40]


def attachment(filename: str) -> dict[str, str]:
    return {"Content-Disposition": str(content_disposition_header(True, filename))}
