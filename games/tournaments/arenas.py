"""An arena's pairing, which goes on until its time is up."""

from collections.abc import Sequence
from datetime import timedelta

from django.db.models import Max
from django.db.models.functions import Now

from accounts import access
from games.models import Board, Entrant, Tournament
from games.rules.tournaments import arena
from games.tournaments import entries, seating
from games.tournaments.changes import changing, end
from games.tournaments.seating import Pair
from games.tournaments.sheets import Field

REST = timedelta(seconds=3)  # to see how the last game ended, and to pause
LAST_CALL_MS = 20_000  # a game begun later than this before the end would hardly count


def close_if_due(tournament: Tournament, now_ms: int) -> bool:
    """Games in progress play on, and do not count."""
    if tournament.due_ms is None or now_ms < tournament.due_ms:
        return False
    with changing(tournament.pk) as current:
        if not current.is_over:
            end(current, Tournament.State.FINISHED)
    return True


def pair(tournament: Tournament, now_ms: int) -> list[Pair]:
    """Of those who are online, free and not paused."""
    if not _takes_games(tournament, now_ms):
        return []
    just_ended = tournament.boards.filter(game__ended_at__gt=Now() - REST)
    resting = {pk for both in just_ended.values_list("white__user", "black__user") for pk in both}
    free = (seating.free_users(tournament) & _unpaired(tournament).keys()) - resting
    if len(free) < 2:
        return []
    entries.withdraw_the_shut_out(tournament)
    field = Field.of(tournament)
    users = {n: each.user_id for n, each in field.entrants.items() if each.user_id in free}
    numbers = {user_id: number for number, user_id in users.items()}
    apart = frozenset(
        frozenset((numbers[one], numbers[other]))
        for one, others in access.kept_apart(free).items()
        for other in others
        if one in numbers and other in numbers
    )
    boards = arena.pair(field.players, field.bouts(), users.keys(), apart)
    return [Pair(users[board.white], users[board.black]) for board in boards]


def start_games(tournament_id: str, pairs: Sequence[Pair], now_ms: int) -> None:
    """As `seating.start_games`. A pair that another worker has broken up is dropped."""
    with changing(tournament_id) as tournament:
        entrants = _unpaired(tournament) if _takes_games(tournament, now_ms) else {}
        pairs = [pair for pair in pairs if pair.white in entrants and pair.black in entrants]
        last = tournament.boards.filter(round=1).aggregate(last=Max("number"))["last"] or 0
        started = seating.start(tournament, pairs, now_ms)
        Board.objects.bulk_create(
            Board(
                tournament=tournament,
                round=1,
                number=number,
                white_id=entrants[pair.white],
                black_id=entrants[pair.black],
                game_id=game_id,
            )
            for number, (pair, game_id) in enumerate(started, start=last + 1)
        )


def _takes_games(tournament: Tournament, now_ms: int) -> bool:
    return tournament.due_ms is not None and now_ms < tournament.due_ms - LAST_CALL_MS


def _unpaired(tournament: Tournament) -> dict[int, int]:
    """The ids of the entrants who are not paused and whose last result is in, by user."""
    pending = tournament.boards.filter(Board.PENDING).values_list("white", "black")
    busy = {pk for both in pending for pk in both}
    playing = tournament.entrants.filter(status=Entrant.Status.PLAYING).values_list("user", "pk")
    return {user_id: pk for user_id, pk in playing if user_id and pk not in busy}
