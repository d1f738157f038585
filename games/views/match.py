"""A backgammon match's page, and the news that its watchers poll for."""

from collections.abc import Iterator
from datetime import datetime
from functools import lru_cache
from typing import Any

import msgspec
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBadRequest, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.archive.wording import day_played
from games.live import journal, records
from games.live.matches.dealer import state_of
from games.live.pulse import read_play_time
from games.models import Game, Seat
from games.protocols.backgammon.render import clocks
from games.rules.backgammon import KIND
from games.rules.backgammon.events import Signed
from games.rules.backgammon.state import MatchState
from games.rules.backgammon.terms import Count, Header, MatchTerms
from games.rules.catalogue import RULES
from games.rules.game import SEATS
from games.views import match_phrases, review_phrases
from games.views.seating import COLORS, Player, others, own_seat, viewable_game

WATCHED_MATCHES_KEPT = 128


def match_page(request: HttpRequest, game: Game, seats: list[Seat]) -> HttpResponse:
    header = msgspec.convert(game.terms, MatchTerms).header
    players = [
        Player(seat.player_name, seat.user, "" if seat.rating is None else str(round(seat.rating)))
        for seat in seats
    ]
    seat = own_seat(request, seats)
    context = {
        "game": game,
        "header": header,
        "players": dict(zip(COLORS, players, strict=True)),
        "others": others(request, seats),
        "near": COLORS[seat or 0],
        "plays": seat is not None and not game.ended_at,
        "terms": " · ".join(
            term.replace(" ", "\N{NO-BREAK SPACE}") for term in _terms(game, header)
        ),
        "phrases": match_phrases.MATCH | review_phrases.MATCH,
        **review_phrases.MATCH_FIGURES,
        "data": {
            # Not all the terms: their salt is part of the server's secret.
            "header": msgspec.to_builtins(header),
            "events": msgspec.to_builtins(_signed_events(game.pk)),
            "ending": _ending(game, seats),
            "seat": seat,
            "names": [player.name for player in players],
        },
    }
    return render(request, "games/match.html", context)


@require_safe
@never_cache
def match_news(request: HttpRequest, game_id: str) -> HttpResponse:
    """The events after number `after`, and the clocks. The socket has no place for a watcher."""
    game, seats = viewable_game(request, game_id)
    if game.kind != KIND:
        raise Http404
    try:
        after = msgspec.convert(request.GET.get("after", "0"), Count, strict=False)
    except msgspec.ValidationError:
        return HttpResponseBadRequest(_("“after” must be the number of an event."))
    state = _present_state(game)
    news = {
        "events": msgspec.to_builtins(state.log[after:]),
        "clocks": msgspec.to_builtins(state.clocks and clocks(state, read_play_time())),
        "away": [state.is_away(seat) for seat in SEATS],
        "ending": _ending(game, seats),
    }
    return JsonResponse(news)


def _signed_events(game_id: str) -> list[Signed]:
    """Read without replaying them, which the browser does."""
    rows = journal.rows_after(game_id, 0)
    events = (event for row in rows for event in RULES[KIND].decode(row.events))
    return [event for event in events if isinstance(event, Signed)]


@lru_cache(WATCHED_MATCHES_KEPT)
def _bookmark(game_id: str, started_at: datetime) -> list[records.Record]:
    """Holds a match as far as it has been read. Records are immutable, so threads may race."""
    record = records.load(game_id)
    if record is None:  # deleted this instant
        raise Http404
    return [record]


def _present_state(game: Game) -> MatchState:
    bookmark = _bookmark(game.pk, game.started_at)
    record = bookmark[0]
    for row in journal.rows_after(game.pk, record.seq):
        record = record.follow(row).record
    bookmark[0] = record
    return state_of(record)


def _ending(game: Game, seats: list[Seat]) -> dict[str, Any] | None:
    """What the events do not tell of a match that is over."""
    if not game.ended_at:
        return None
    ratings = [
        None if seat.rating_after is None else {"before": seat.rating, "after": seat.rating_after}
        for seat in seats
    ]
    return {"aborted": game.reason if game.winner is None else None, "ratings": ratings}


def _terms(game: Game, header: Header) -> Iterator[str]:
    yield ngettext("%d point", "%d points", header.match_length) % header.match_length
    yield _("Rated") if game.rated else _("Casual")
    yield _("%d s delay") % header.clock.delay if header.clock else _("No clock")
    if header.beavers:
        yield _("Beavers")
    if header.auto_double_cap:
        yield _("Auto-doubles: %d") % header.auto_double_cap
    if game.ended_at:
        yield day_played(game)
