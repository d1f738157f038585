"""Bringing paired players to their boards, and forfeiting those who do not come."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from games.live import starts
from games.models import Board, Entrant, Presence, Seat, Tournament
from games.tournaments import absences, entries, kinds, rights
from games.tournaments.changes import changing, move_on, update_each

# After an outage, the least time that players get to find their way back.
TIME_TO_RETURN_MS = 30_000


class Pair(NamedTuple):
    """Users' ids. In an arena the board is made as the game starts."""

    white: int
    black: int
    board_id: int | None = None


class _Waiting(NamedTuple):
    pk: int
    white__user: int | None
    black__user: int | None
    white_came: bool
    black_came: bool
    forfeit_ms: int


def free_users(tournament: Tournament) -> set[int]:
    """Its entrants who are online and in no game, and have not withdrawn."""
    entered = tournament.entrants.filter(status=Entrant.Status.PLAYING)
    playing = Seat.objects.filter(user=OuterRef("user"), live=True)
    online = Presence.objects.filter(kind=tournament.kind, user__in=entered.values("user"))
    return set(online.filter(~Exists(playing)).values_list("user", flat=True))


def call_players(tournament: Tournament, now_ms: int, up_since_ms: int) -> list[Pair]:
    """Note who has come, forfeit who has not in time, and return the pairs who can start."""
    waiting = [_Waiting(*row) for row in _waiting(tournament).values_list(*_Waiting._fields)]
    free = free_users(tournament) if waiting else set()
    calm_ms = up_since_ms + min(TIME_TO_RETURN_MS, tournament.no_show_s * 1000)
    ready = []
    changes: dict[tuple[str, object], list[int]] = {}
    for board in waiting:
        white, black = board.white__user, board.black__user
        if white in free and black in free:
            ready.append(Pair(white, black, board.pk))
        elif now_ms >= max(board.forfeit_ms, calm_ms):
            changes.setdefault(("result", _forfeit(board, free)), []).append(board.pk)
        elif white in free and not board.white_came:
            changes.setdefault(("white_came", True), []).append(board.pk)
        elif black in free and not board.black_came:
            changes.setdefault(("black_came", True), []).append(board.pk)
    if changes:
        with changing(tournament.pk) as current:
            for (field, value), ids in changes.items():
                boards = _waiting(current).filter(pk__in=ids)
                if field == "result":  # unless the arbiter has set a new wait meanwhile
                    late = list(boards.filter(forfeit_ms__lte=now_ms).values_list("pk", flat=True))
                    forfeited = current.boards.filter(pk__in=late)
                    forfeited.update(result=value, forfeit_ms=None)
                    absences.note(current, forfeited)
                else:
                    boards.update(**{field: value})
            move_on(current)
    if ready:
        entries.withdraw_the_shut_out(tournament)
    return ready


def start_games(tournament_id: str, pairs: Sequence[Pair], now_ms: int) -> None:
    """For those who can still play. It is one transaction, so give it only a few."""
    with changing(tournament_id) as tournament:
        waiting = _waiting(tournament).filter(
            pk__in=[pair.board_id for pair in pairs if pair.board_id]
        )
        still = set(waiting.values_list("pk", flat=True))
        started = start(tournament, [pair for pair in pairs if pair.board_id in still], now_ms)
        rows = [(game_id, None, pair.board_id) for pair, game_id in started]
        update_each(Board, ["game_id", "forfeit_ms"], rows)


def start(tournament: Tournament, pairs: Sequence[Pair], now_ms: int) -> list[tuple[Pair, str]]:
    """Call while changing the tournament. Returns the pairs who were free, with their games."""
    user_ids = [pk for pair in pairs for pk in (pair.white, pair.black)]
    claimed, offers = starts.claim_the_free(tournament.kind, user_ids)
    free = {
        pk: person
        for pk, person in claimed.items()
        if not rights.why_not_admitted(tournament, person.role, guest=person.guest)
    }
    pairs = [pair for pair in pairs if pair.white in free and pair.black in free]
    games = [(_offer(tournament), free[pair.white], free[pair.black]) for pair in pairs]
    cards = starts.start_arranged(games, offers, now_ms)
    return [(pair, card.id) for pair, card in zip(pairs, cards, strict=True)]


def _offer(tournament: Tournament) -> starts.Offer:
    return starts.Offer(tournament.kind, kinds.game_terms(tournament), 0, rated=tournament.rated)


def _waiting(tournament: Tournament) -> QuerySet[Board]:
    if tournament.state != Tournament.State.RUNNING:
        return Board.objects.none()
    return tournament.boards.filter(Board.PENDING, forfeit_ms__isnull=False).order_by("number")


def _forfeit(board: _Waiting, free: Collection[int]) -> Board.Result:
    """Whoever is here wins. If neither is, so does one who came and waited for the other."""
    here = (board.white__user in free, board.black__user in free)
    match here if any(here) else (board.white_came, board.black_came):
        case (True, False):
            return Board.Result.WHITE_BY_FORFEIT
        case (False, True):
            return Board.Result.BLACK_BY_FORFEIT
    return Board.Result.DOUBLE_FORFEIT
