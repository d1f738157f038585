import re
from collections.abc import AsyncIterator

from asgiref.sync import sync_to_async
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.models import User
from games.archive import exporting
from games.archive.search import with_seats
from games.models import Game
from games.rules.chess import KIND

CONTENT_TYPE = "application/x-chess-pgn; charset=utf-8"


@require_safe
def game_pgn(request: HttpRequest, game_id: str) -> HttpResponse:
    game = get_object_or_404(with_seats(Game.objects.all()), pk=game_id, kind=KIND)
    seats = game.seats.all()
    is_player = request.user.is_authenticated and request.user in [seat.user for seat in seats]
    if not (game.spectating or game.ended_at or is_player):
        raise PermissionDenied(_("This game has no spectators. You can see it once it is over."))
    names = "_".join(_safe(seat.player_name) for seat in seats)
    filename = f"{game.started_at:%Y-%m-%d}_{names}_{game.pk}.pgn"
    text = exporting.export([game], _origin(request))
    return HttpResponse(text, content_type=CONTENT_TYPE, headers=_download(filename))


@require_safe
def player_pgn(request: HttpRequest, name: str) -> StreamingHttpResponse:
    player = get_object_or_404(User.objects.named(name), is_guest=False)
    origin = _origin(request)

    # Under ASGI, Django would gather all of a plain iterator before it sent any.
    async def chunks() -> AsyncIterator[str]:
        before = None
        while True:
            text, before = await sync_to_async(exporting.next_chunk)(player, before, origin)
            yield text
            if before is None:
                return

    return StreamingHttpResponse(
        chunks() if request.method == "GET" else _nothing(),
        content_type=CONTENT_TYPE,
        headers=_download(f"{_safe(player.name)}_games.pgn"),
    )


async def _nothing() -> AsyncIterator[str]:
    yield ""


def _origin(request: HttpRequest) -> str:
    return request.build_absolute_uri("/").removesuffix("/")


def _safe(name: str) -> str:
    return re.sub(r"\W+", "-", name).strip("-")[:40]


def _download(filename: str) -> dict[str, str]:
    return {"Content-Disposition": str(content_disposition_header(True, filename))}
