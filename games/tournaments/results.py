"""How a board gets its result: from its game, or from the arbiter."""

from contextlib import suppress

from django.utils.translation import gettext as _

from accounts.batches import batched
from accounts.models import User
from games.live import arbiter, records
from games.live.pulse import read_play_time
from games.models import Board, Game, Ruling, Tournament
from games.rules.game import Abort, Action, Adjudicate, Ended, Refusal
from games.rules.tournaments.sheet import WINNERS, Result
from games.tournaments import absences, kinds
from games.tournaments.changes import changing, log, move_on, require_arbiter

COLLECTED_AT_ONCE = 20

_BY_WINNER = {winner: result for result, winner in WINNERS.items()}
_FORFEIT_BY_WINNER = {0: Result.WHITE_BY_FORFEIT, 1: Result.BLACK_BY_FORFEIT}


def collect(tournament: Tournament) -> None:
    """Copy finished games' results to their boards.

    The games are the record of what is left to do, so it does not matter who ended one, or
    whether a process died afterwards.
    """
    if tournament.state != Tournament.State.RUNNING:
        return
    done = tournament.boards.filter(Board.PENDING, game__ended_at__isnull=False)
    for game_ids in batched(done.values_list("game", flat=True), COLLECTED_AT_ONCE):
        loaded = map(records.load, game_ids)
        finished = {record.card.id: record for record in loaded if record}
        with changing(tournament.pk) as current:
            if current.state != Tournament.State.RUNNING:
                return
            for board in current.boards.filter(Board.PENDING, game__in=finished):
                _take_result(current, board, finished[board.game_id or ""])
            move_on(current)


def set_result(board: Board, result: str, *, by: User | None, pgn: str = "") -> None:
    """Enter or correct a result, which ends the board's game if that is in progress.

    `pgn` is the moves of a game played over the board. Raises Refusal.
    """
    require_arbiter(board.tournament, by)
    if result not in Board.Result.values:
        raise Refusal(_("That is not a result."))
    result = Result(result)
    _require_game_board(board)
    moves = kinds.read_moves(board, pgn, result) if pgn.strip() else None
    with changing(board.tournament_id) as tournament:
        if tournament.state == Tournament.State.CANCELLED:
            raise Refusal(_("This tournament was cancelled."))
        board = _fresh(board)
        before, game = board.result, board.game
        if by and game and not by.is_superuser and _plays_for_points(by, game):
            raise Refusal(_("Only an admin can end your own rated game."))
        if moves and game and not game.imported:
            raise Refusal(_("That game was played on the site, which has its moves."))
        if game and game.imported and (moves or result != before):
            board.game = kinds.amend(game, None if moves else result)
        if moves:
            board.game, board.over_the_board = kinds.store_moves(moves), True
            log(tournament, by, Ruling.Action.MOVES, board=board, round=board.round)
        board.result, board.forfeit_ms = result, None
        board.save()
        if result != before:
            action = Ruling.Action.CORRECTION if before else Ruling.Action.RESULT
            log(tournament, by, action, board=board, round=board.round, before=before, after=result)
            absences.excuse(tournament, board)
        move_on(tournament)
    _end_game(game, Adjudicate(WINNERS[result]) if result.played else Abort())


def replay(board: Board, *, by: User | None) -> None:
    """Take back a result of the latest round, so that the board is played again. Raises Refusal."""
    require_arbiter(board.tournament, by)
    with changing(board.tournament_id) as tournament:
        board = _fresh(board)
        _require_current(tournament, board)
        if not board.result:
            raise Refusal(_("That board has no result to take back."))
        about = {"board": board, "round": board.round, "before": board.result}
        log(tournament, by, Ruling.Action.REPLAY, **about)
        if board.game and board.game.imported:
            kinds.amend(board.game, None)
        _reopen(tournament, board)
        absences.excuse(tournament, board)
        # The last result finishes a tournament, and may be the one that was wrong.
        tournament.state, tournament.ended_at = Tournament.State.RUNNING, None
        move_on(tournament)


def set_over_the_board(board: Board, over_the_board: bool, *, by: User | None) -> None:
    """Where a game that has not begun is to be played. Raises Refusal."""
    require_arbiter(board.tournament, by)
    with changing(board.tournament_id) as tournament:
        board = _fresh(board)
        _require_current(tournament, board)
        if board.over_the_board == over_the_board:
            return
        if board.result or board.game_id:
            raise Refusal(_("That game has begun or has a result."))
        if not over_the_board:
            if not (board.white.user_id and board.black and board.black.user_id):
                raise Refusal(_("Both players need accounts to play on the site."))
            kinds.check_playable(tournament.kind, tournament.terms)
        board.over_the_board = over_the_board
        _reopen(tournament, board)
        action = Ruling.Action.OVER_THE_BOARD if over_the_board else Ruling.Action.ONLINE
        log(tournament, by, action, board=board, round=board.round)


def _take_result(tournament: Tournament, board: Board, record: records.Record) -> None:
    ending = record.state.ending
    assert ending
    if (result := _result_of(record, ending)) is None:
        if tournament.is_arena:
            board.delete()
        else:
            _reopen(tournament, board)
        return
    board.result, board.plies = result, kinds.plies(record)
    board.save(update_fields=["result", "plies"])
    absences.note(tournament, [board])


def _result_of(record: records.Record, ending: Ended) -> Result | None:
    """None for a game that staff aborted, which is as if it had not begun."""
    if not ending.counts:
        return Result.DOUBLE_FORFEIT if kinds.both_left(record) else None
    if ending.winner is not None and not ending.rates:  # lost before both had moved
        return _FORFEIT_BY_WINNER[ending.winner]
    return _BY_WINNER[ending.winner]


def _reopen(tournament: Tournament, board: Board) -> None:
    board.result, board.game, board.plies, board.forfeit_ms = "", None, None, None
    board.white_came = board.black_came = False
    if not board.over_the_board:
        board.forfeit_ms = read_play_time() + tournament.no_show_s * 1000
    board.save()


def _plays_for_points(user: User, game: Game) -> bool:
    return game.rated and game.seats.filter(user=user, live=True).exists()


def _end_game(game: Game | None, action: Action) -> None:
    if game and game.pk and game.ended_at is None:
        with suppress(Refusal):  # it has just ended
            arbiter.act(game.pk, action)


def _fresh(board: Board) -> Board:
    if (found := Board.objects.select_related("game").filter(pk=board.pk).first()) is None:
        raise Refusal(_("There is no such board."))
    return found


def _require_game_board(board: Board) -> None:
    if board.black_id is None:
        raise Refusal(_("That is a bye, not a game."))


def _require_current(tournament: Tournament, board: Board) -> None:
    _require_game_board(board)
    if tournament.state == Tournament.State.CANCELLED:
        raise Refusal(_("This tournament was cancelled."))
    if tournament.is_arena:
        raise Refusal(_("That cannot be done in an arena."))
    if board.round != tournament.round:
        raise Refusal(_("A later round has been paired."))
