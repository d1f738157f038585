"""A tournament as files: FIDE's report, and its games as PGN."""

from collections.abc import Iterator

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from msgspec.structs import replace

from accounts.batches import batched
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
    address = origin + tournament.get_absolute_url()
    played = tournament.boards.filter(result__in=WINNERS).order_by("round", "number")
    entrants = tournament.entrants.select_related("user")
    names = {entrant.pk: sight.name(entrant) for entrant in entrants}
    seen, known = with_seats(sight.viewer.games()), Tournament.objects.filter(pk=tournament.pk)

    def result_alone(board: Board) -> str:
        """For a game whose moves nobody has typed in."""
        assert board.black_id
        tags = {"Site": address, "White": names[board.white_id], "Black": names[board.black_id]}
        ending = Ended("", WINNERS[Result(board.result)])
        return pgn.export(exporting.event_tags(board) | tags, Terms().fen, [], ending)

    for boards in batched(played, exporting.GAMES_A_CHUNK):
        ids = [board.game_id for board in boards if board.game_id]
        texts = exporting.each_as_pgn(list(seen.filter(pk__in=ids)), origin, known) if ids else {}
        yield "".join(texts.get(board.game_id or "") or result_alone(board) for board in boards)


def _filename(tournament: Tournament, extension: str) -> str:
    return f"{safe_name(tournament.name)}_{tournament.pk}.{extension}"
