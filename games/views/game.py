from collections.abc import Iterator

import msgspec
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts import access
from accounts.context_processors import policy_of
from games.archive.visibility import viewer_of
from games.archive.wording import SPEEDS, day_played, describe_terms
from games.live import records
from games.live.chat import plain_text
from games.live.pulse import read_play_time
from games.models import Game, Seat
from games.protocols.chess import render as packets
from games.protocols.chess.objects import Rating
from games.rules.chess import KIND
from games.rules.chess.terms import Terms
from games.views import game_phrases, review_phrases
from games.views.match import match_page
from games.views.presence import seat_elsewhere
from games.views.seating import COLORS, Player, others, own_seat, viewable_game
from games.views.tournaments.sight import board_of


@require_safe
def game_page(request: HttpRequest, game_id: str) -> HttpResponse:
    game, seats = viewable_game(request, game_id)
    return (_chess_page if game.kind == KIND else match_page)(request, game, seats)


def _chess_page(request: HttpRequest, game: Game, seats: list[Seat]) -> HttpResponse:
    record = records.load(game.pk)
    if record is None:  # deleted this instant
        raise Http404
    state = packets.state_of(record)
    seat = own_seat(request, seats)
    now_ms = read_play_time() if state.ended_ms is None else state.ended_ms
    # A socket cannot watch one game as a person who is playing another.
    watch_only = seat_elsewhere(request, game.pk) is not None
    snapshot = packets.game(record, now_ms)
    ratings = (snapshot.white_rating, snapshot.black_rating)
    players = dict(zip(COLORS, map(_player, seats, ratings), strict=True))
    # The players' room takes two people, each there as themselves.
    has_room = not game.imported and (seat is None or not (snapshot.difficulty or watch_only))
    context = {
        "game": game,
        "board": board_of(game, viewer_of(request)),
        "players": players,
        "terms": " · ".join(_imported_terms(game) if game.imported else _terms(game, state.terms)),
        "phrases": game_phrases.GAME | review_phrases.CHESS,
        **review_phrases.CHESS_FIGURES,
        "watch_only": watch_only,
        "chat": has_room and access.may_chat(viewer_of(request).role, policy_of(request)),
        "others": others(request, seats),
        "data": {
            "state": msgspec.to_builtins(snapshot),
            "ending": msgspec.to_builtins(packets.game_ended(record)),
            "color": None if seat is None else COLORS[seat],
            "names": {color: _called(player, color) for color, player in players.items()},
            "binding": state.terms.binding,
            "playsElsewhere": watch_only,
        },
    }
    return render(request, "games/game.html", context)


def _player(seat: Seat, rating: Rating | None) -> Player:
    shown = f"{rating.value}{'?' if rating.provisional else ''}" if rating else ""
    return Player(seat.player_name, seat.user, shown)


def _called(player: Player, color: str) -> str:
    """For a sentence, in which an imported game's "?" would not read as a name."""
    if player.name.strip("?"):
        return player.name
    return _("White") if color == "white" else _("Black")


def _terms(game: Game, terms: Terms) -> Iterator[str]:
    yield _("Rated") if game.rated else _("Casual")
    yield str(SPEEDS[terms.speed])
    yield describe_terms(terms)
    if game.ended_at:
        yield day_played(game)
    elif not game.spectating:
        yield _("No spectators")


def _imported_terms(game: Game) -> Iterator[str]:
    yield _("Imported")
    # PGN writes what is not known as question marks: "?", or "1851.??.??".
    for known in (game.tags.get("Event", ""), game.tags.get("Date", "").replace(".??", "")):
        if known.strip("?"):
            yield plain_text(known)
