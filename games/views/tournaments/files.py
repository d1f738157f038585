"""A tournament as files: FIDE's report, and its games as PGN."""

from collections.abc import Iterator

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from msgspec.structs import replace

from games.archive import exporting
from games.archive.search import with_seats
from games.models import Board, Tournament
from games.rules.chess import pgn
from games.rules.chess.terms import Terms
from games.rules.game import Ended
from games.rules.tournaments.sheet import WINNERS, Result
from games.tournaments import trf
from games.tournaments.sheets import Field
from games.views.responses import PGN, absent, attachment, origin_of, safe_name, stream_file
from games.views.tournaments.sight import Sight


@require_safe
def tournament_trf(request: HttpRequest, tournament_id: str) -> HttpResponse:
    sight = Sight.of(request, tournament_id)
    if sight.tournament.is_arena:
        advice = _("TRF is for events with rounds. An arena has its games as PGN.")
        return absent(request, _("This is an arena"), advice)
    field = Field.of(sight.tournament)
    whole = field.sheet()
    shown = (replace(e, name=sight.name(field.entrants[e.number])) for e in whole.entrants)
    return HttpResponse(
        trf.write(
            sight.tournament, replace(whole, entrants=tuple(shown)), private=sight.is_arbiter
        ),
        content_type="text/plain; charset=utf-8",
        headers=attachment(_filename(sight.tournament, "trf")),
    )


@require_safe
def tournament_pgn(request: HttpRequest, tournament_id: str) -> StreamingHttpResponse:
    sight = Sight.of(request, tournament_id)
    chunks = _chunks(sight, origin_of(request))
    return stream_file(request, chunks, PGN, _filename(sight.tournament, "pgn"))


def _chunks(sight: Sight, origin: str) -> Iterator[str]:
    """Every game that was played to a result, round by round."""
    tournament = sight.tournament
    played = tournament.boards.filter(result__in=WINNERS).order_by("round", "number")
    ids = list(played.values_list("pk", flat=True))
    for start in range(0, len(ids), exporting.GAMES_A_CHUNK):
        chosen = played.filter(pk__in=ids[start : start + exporting.GAMES_A_CHUNK])
        boards = list(chosen.select_related("white__user", "black__user"))
        games = list(with_seats(sight.viewer.games().filter(board__in=boards)))
        texts = exporting.each_as_pgn(games, origin, Tournament.objects.filter(pk=tournament.pk))
        yield "".join(
            texts.get(board.game_id or "") or _result_alone(sight, board, origin)
            for board in boards
        )


def _result_alone(sight: Sight, board: Board, origin: str) -> str:
    """For a game whose moves nobody has typed in."""
    assert board.black
    tags = exporting.event_tags(board) | {
        "Site": origin + sight.tournament.get_absolute_url(),
        "White": sight.name(board.white),
        "Black": sight.name(board.black),
    }
    return pgn.export(tags, Terms().fen, [], Ended("", WINNERS[Result(board.result)]))


def _filename(tournament: Tournament, extension: str) -> str:
    return f"{safe_name(tournament.name)}_{tournament.pk}.{extension}"
