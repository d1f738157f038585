"""Tournaments to and from FIDE's TRF files."""

from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from accounts.batches import batched
from accounts.models import User
from games.live.chat import plain_text
from games.models import Board, Entrant, Tournament
from games.models.tournament import MAX_ENTRANTS, MAX_ROUND_ROBIN_ENTRANTS, MAX_ROUNDS
from games.rules.game import Refusal
from games.rules.tournaments import sheet, trf
from games.tournaments.changes import changing, move_on, require_creator

MAX_KILOBYTES = 1000
MAX_BYTES = MAX_KILOBYTES * 1000
TOO_LARGE = gettext_lazy("That is more than 1 MB, which no tournament report is.")
ROWS_AT_ONCE = 200  # so that no transaction keeps a move waiting


def read(text: str) -> trf.Report:
    """Raises Refusal."""
    report = trf.read(text)
    swiss = report.sheet.system is sheet.System.SWISS
    if len(report.sheet.entrants) > (most := MAX_ENTRANTS if swiss else MAX_ROUND_ROBIN_ENTRANTS):
        raise Refusal(_("A tournament of this kind may have %d players at most.") % most)
    if report.sheet.swiss_rounds > MAX_ROUNDS:
        raise Refusal(_("A Swiss has 1 to %d rounds.") % MAX_ROUNDS)
    return report


def store(report: trf.Report, organiser: User | None) -> Tournament:
    """An event over the board, for those with its link. Call it outside any transaction.

    A file can name anyone, so no name in it is taken for an account. Raises Refusal.
    """
    # Until it is whole it is cancelled and nobody's, so no list shows it and no timer pairs it.
    tournament = Tournament.objects.create(
        name=Truncator(plain_text(report.name)).chars(100) or _("Imported tournament"),
        system=report.sheet.system,
        audience=Tournament.Audience.LINK,
        over_the_board=True,
        rounds=report.sheet.total_rounds,
        first_colour=report.sheet.first_colour,
        state=Tournament.State.CANCELLED,
    )
    try:
        entrants = [_entrant(tournament, each, report.sheet) for each in report.sheet.entrants]
        for some in batched(entrants, ROWS_AT_ONCE):
            Entrant.objects.bulk_create(some)
        for boards in batched(_boards(tournament, entrants, report.sheet), ROWS_AT_ONCE):
            Board.objects.bulk_create(boards)
        return _open(tournament, report, entrants, organiser)
    except BaseException:
        tournament.delete()
        raise


def write(tournament: Tournament, shown: sheet.Sheet, *, private: bool = False) -> str:
    """The sheet may have names hidden. Dates of birth are left out unless it is `private`."""
    if not private:
        entrants = (
            replace(each, details={k: v for k, v in each.details.items() if k != "born"})
            for each in shown.entrants
        )
        shown = replace(shown, entrants=tuple(entrants))
    if tournament.is_swiss and tournament.is_over and shown.rounds:
        shown = replace(shown, swiss_rounds=len(shown.rounds))
    days = {"042": tournament.started_at, "052": tournament.ended_at}
    headers = {code: f"{timezone.localdate(at):%Y/%m/%d}" for code, at in days.items() if at}
    # The days of an imported event are those in its file, not the day it was imported.
    return trf.write(trf.Report(shown, tournament.name, tournament.headers or headers))


def _entrant(tournament: Tournament, entrant: sheet.Entrant, whole: sheet.Sheet) -> Entrant:
    return Entrant(
        tournament=tournament,
        number=entrant.number,
        name=entrant.name,
        rating=entrant.rating,
        status=Entrant.Status.WITHDRAWN if entrant.withdrawn else Entrant.Status.PLAYING,
        byes={str(n): bye for n, bye in entrant.requested.items() if n <= whole.total_rounds},
        details=entrant.details,
    )


def _boards(tournament: Tournament, entrants: list[Entrant], whole: sheet.Sheet) -> list[Board]:
    rows = []
    for round_, paired in enumerate(whole.rounds, start=1):
        boards = [
            Board(
                white=entrants[each.white - 1],
                black=entrants[each.black - 1],
                result=each.result or "",
                rated=each.rated,
                over_the_board=True,
            )
            for each in paired.boards
        ]
        boards += [Board(white=entrants[n - 1], bye=bye) for n, bye in paired.byes.items()]
        for number, board in enumerate(boards, start=1):
            board.tournament, board.round, board.number = tournament, round_, number
        rows += boards
    return rows


def _open(
    tournament: Tournament, report: trf.Report, entrants: list[Entrant], organiser: User | None
) -> Tournament:
    # By id, since starting numbers can change until the first round.
    apart = sorted(sorted(entrants[n - 1].pk for n in pair) for pair in report.sheet.apart)
    with changing(tournament.pk) as tournament:
        if organiser:
            require_creator(organiser)
        tournament.organiser = organiser
        tournament.headers = report.headers | {"apart": apart}
        tournament.round = len(report.sheet.rounds)
        tournament.state = Tournament.State.RUNNING if tournament.round else Tournament.State.OPEN
        tournament.started_at = timezone.now() if tournament.round else None
        move_on(tournament)
    return tournament
