import msgspec
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.live import records
from games.live.pulse import read_play_time
from games.models import Game
from games.protocols.chess import render as packets
from games.rules.chess import KIND
from games.views import phrases
from games.views.presence import presence_context

COLORS = ("white", "black")  # by seat


@require_safe
def game_page(request: HttpRequest, game_id: str) -> HttpResponse:
    game, record = _visible_game(request, game_id)
    state = packets.state_of(record)
    seat = record.card.seat_of(request.user.pk)
    presence = presence_context(request, game_id)
    now_ms = read_play_time() if state.ended_ms is None else state.ended_ms
    context = {
        "game": game,
        "players": dict(zip(COLORS, record.card.players, strict=True)),
        "terms": phrases.describe_terms(state.terms),
        "phrases": phrases.GAME,
        # A socket cannot watch one game as a person who is playing another.
        "watch_only": bool(presence["own_game_id"]) and state.ending is None,
        "data": {
            "state": msgspec.to_builtins(packets.game(record, now_ms)),
            "ending": msgspec.to_builtins(packets.game_ended(record)),
            "color": None if seat is None else COLORS[seat],
        },
    }
    return render(request, "games/game.html", context | presence)


def _visible_game(request: HttpRequest, game_id: str) -> tuple[Game, records.Record]:
    game = get_object_or_404(Game, pk=game_id, kind=KIND)
    record = records.load(game_id)
    if record is None:  # deleted this instant
        raise Http404
    is_player = record.card.seat_of(request.user.pk) is not None
    if not (game.spectating or record.state.ending or is_player):
        raise PermissionDenied(_("This game has no spectators. You can see it once it is over."))
    return game, record
