from collections.abc import Iterator
from typing import NamedTuple

import msgspec
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.formats import date_format
from django.utils.timezone import localtime
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.archive.wording import SPEEDS
from games.live import records
from games.live.cards import NO_USER, Person
from games.live.chat import plain_text
from games.live.pulse import read_play_time
from games.models import Game
from games.protocols.chess import render as packets
from games.protocols.chess.objects import Rating
from games.rules.chess import KIND
from games.rules.chess.terms import Terms
from games.views import game_phrases, phrases
from games.views.presence import presence_context

COLORS = ("white", "black")  # by seat


class Player(NamedTuple):
    name: str
    guest: bool
    has_profile: bool
    rating: str  # with a question mark while it is provisional


@require_safe
def game_page(request: HttpRequest, game_id: str) -> HttpResponse:
    game, record = _visible_game(request, game_id)
    state = packets.state_of(record)
    seat = record.card.seat_of(request.user.pk)
    presence = presence_context(request, game_id)
    now_ms = read_play_time() if state.ended_ms is None else state.ended_ms
    # A socket cannot watch one game as a person who is playing another.
    watch_only = bool(presence["own_game_id"])
    snapshot = packets.game(record, now_ms)
    ratings = (snapshot.white_rating, snapshot.black_rating)
    players = dict(zip(COLORS, map(_player, record.card.players, ratings), strict=True))
    context = {
        "game": game,
        "players": players,
        "terms": " · ".join(_imported_terms(game) if game.imported else _terms(game, state.terms)),
        "phrases": game_phrases.GAME,
        "watch_only": watch_only,
        # The players' room takes two people, each there as themselves.
        "chat": not game.imported and (seat is None or not (snapshot.difficulty or watch_only)),
        "data": {
            "state": msgspec.to_builtins(snapshot),
            "ending": msgspec.to_builtins(packets.game_ended(record)),
            "color": None if seat is None else COLORS[seat],
            "names": {color: _called(player, color) for color, player in players.items()},
            "playsElsewhere": watch_only,
        },
    }
    return render(request, "games/game.html", context | presence)


def _player(person: Person, rating: Rating | None) -> Player:
    shown = f"{rating.value}{'?' if rating.provisional else ''}" if rating else ""
    return Player(person.name, person.guest, person.id != NO_USER and not person.guest, shown)


def _called(player: Player, color: str) -> str:
    """For a sentence, in which an imported game's "?" would not read as a name."""
    if player.name.strip("?"):
        return player.name
    return _("White") if color == "white" else _("Black")


def _terms(game: Game, terms: Terms) -> Iterator[str]:
    yield _("Rated") if game.rated else _("Casual")
    yield str(SPEEDS[terms.speed])
    yield phrases.describe_terms(terms)
    if game.ended_at:
        yield date_format(localtime(game.started_at))
    elif not game.spectating:
        yield _("No spectators")


def _imported_terms(game: Game) -> Iterator[str]:
    yield _("Imported")
    # PGN writes what is not known as question marks: "?", or "1851.??.??".
    for known in (game.tags.get("Event", ""), game.tags.get("Date", "").replace(".??", "")):
        if known.strip("?"):
            yield plain_text(known)


def _visible_game(request: HttpRequest, game_id: str) -> tuple[Game, records.Record]:
    game = get_object_or_404(Game, pk=game_id, kind=KIND)
    record = records.load(game_id)
    if record is None:  # deleted this instant
        raise Http404
    is_player = record.card.seat_of(request.user.pk) is not None
    if not (game.spectating or record.state.ending or is_player):
        raise PermissionDenied(_("This game has no spectators. You can see it once it is over."))
    return game, record
