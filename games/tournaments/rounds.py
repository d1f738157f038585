"""Pairing a round, exactly once.

The pairing is worked out with no lock held, and stored only if the tournament has not changed.
"""

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.live.pulse import read_play_time
from games.models import Board, Entrant, Ruling, Tournament
from games.rules.game import Refusal
from games.rules.tournaments.sheet import Round
from games.tournaments import entries, pairer, results
from games.tournaments.changes import (
    changing,
    log,
    move_on,
    require_arbiter,
    require_unfinished,
    update_each,
)
from games.tournaments.sheets import Field

ATTEMPTS = 5


class _Changed(Exception):
    """The pairing is of a sheet that is out of date."""


def start_round(tournament: Tournament, *, by: User | None, number: int | None = None) -> Round:
    """Pair the next round, or start an arena. A server then starts the games.

    `number` is the round that the caller means, so that asking twice pairs one round.
    Blocks while it pairs: call it outside any transaction. Raises Refusal.
    """
    require_arbiter(tournament, by)
    for _attempt in range(ATTEMPTS):
        field = _prepare(tournament.pk)
        number = number or field.tournament.round + 1
        _require_next(field.tournament, number)
        paired = Round(()) if tournament.is_arena else pairer.next_round(field.sheet())
        try:
            _store(field, paired, by)
        except _Changed:
            continue
        return paired
    raise Refusal(_("The tournament kept changing while it was being paired. Try again."))


def _prepare(tournament_id: str) -> Field:
    tournament = Tournament.objects.get(pk=tournament_id)
    results.collect(tournament)
    entries.withdraw_the_shut_out(tournament)
    tournament.refresh_from_db()  # before the rows, so that its version is no newer than they are
    return Field.of(tournament)


def _require_next(tournament: Tournament, number: int) -> None:
    require_unfinished(tournament)
    if tournament.is_arena and tournament.round:
        raise Refusal(_("The arena has started already."))
    if number <= tournament.round:
        raise Refusal(_("Round %d has been paired already.") % number)
    if number > tournament.round + 1:
        raise Refusal(_("Round %d comes first.") % (tournament.round + 1))


def _store(field: Field, paired: Round, by: User | None) -> None:
    now_ms = read_play_time()
    boards = _boards(field, paired, now_ms)
    rounds = field.sheet().total_rounds if field.tournament.is_round_robin else None
    with changing(field.tournament.pk) as tournament:
        if tournament.version != field.tournament.version:
            raise _Changed
        if not tournament.round:
            _give_numbers(field)
            tournament.state, tournament.started_at = Tournament.State.RUNNING, timezone.now()
        tournament.round += 1
        tournament.rounds = rounds or tournament.rounds
        tournament.due_ms = now_ms + tournament.minutes * 60_000 if tournament.is_arena else None
        tournament.leased_ms = 0
        Board.objects.bulk_create(boards)
        move_on(tournament)
        if by:
            log(tournament, by, Ruling.Action.ROUND, round=tournament.round)


def _boards(field: Field, paired: Round, now_ms: int) -> list[Board]:
    tournament, boards = field.tournament, []
    for each in paired.boards:
        white, black = field.entrants[each.white], field.entrants[each.black]
        board = Board(white=white, black=black, result=each.result or "")
        board.over_the_board = tournament.over_the_board or not (white.user_id and black.user_id)
        if not (board.result or board.over_the_board):
            board.forfeit_ms = now_ms + tournament.no_show_s * 1000
        boards.append(board)
    boards += [Board(white=field.entrants[n], bye=bye) for n, bye in sorted(paired.byes.items())]
    for number, board in enumerate(boards, start=1):
        board.tournament, board.round, board.number = tournament, tournament.round + 1, number
    return boards


def _give_numbers(field: Field) -> None:
    field.tournament.entrants.update(number=None)
    update_each(Entrant, ["number"], [(n, each.pk) for n, each in field.entrants.items()])
