"""Whoever misses a game on the site is not paired again until they rejoin.

Otherwise someone who has gone home would cost an opponent a game in every round.
Call these while changing the tournament.
"""

from collections.abc import Iterable

from games.models import Board, Entrant, Tournament
from games.rules.tournaments.sheet import Result

Status = Entrant.Status


def note(tournament: Tournament, boards: Iterable[Board]) -> None:
    """Of boards that the site has just decided. A round robin's pairings are fixed anyway."""
    if tournament.is_arena or (tournament.is_swiss and tournament.round < tournament.rounds):
        missing = [pk for board in boards for pk in _forfeited_by(board)]
        tournament.entrants.filter(pk__in=missing, status=Status.PLAYING).update(
            status=Status.ABSENT
        )


def excuse(tournament: Tournament, board: Board) -> None:
    """The arbiter has overruled a result, which may be the forfeit that they are absent for."""
    if tournament.is_swiss and board.round == tournament.round:
        excused = _players(board).keys() - _forfeited_by(board)
        tournament.entrants.filter(pk__in=excused, status=Status.ABSENT).update(
            status=Status.PLAYING
        )


def _players(board: Board) -> dict[int, int]:
    """Each one's seat, by their id."""
    assert board.black_id
    return {board.white_id: 0, board.black_id: 1}


def _forfeited_by(board: Board) -> set[int]:
    if not board.result or (result := Result(board.result)).played:
        return set()
    return {pk for pk, seat in _players(board).items() if not result.points[seat]}
