"""All that tournaments know of the game that is played in them, which so far is only chess."""

from random import SystemRandom
from typing import Any

import msgspec
from django.utils import timezone
from django.utils.translation import gettext as _

from games.archive import importing
from games.live.records import Record
from games.models import Board, Entrant, Entry, Game, Seat, Tournament
from games.rules import chess
from games.rules.chess.events import Reason
from games.rules.chess.state import ChessState
from games.rules.chess.terms import Terms, propose
from games.rules.game import BINDING, Ended, Refusal
from games.rules.tournaments.sheet import WINNERS, Result

MAX_PGN_LENGTH = 20_000
POSITION_TAGS = ("Variant", "SetUp", "FEN")


def check_playable(kind: str, terms: dict[str, Any]) -> None:
    """Raises Refusal unless games on these terms can be played on the site, and must end."""
    if kind != chess.KIND:
        raise Refusal(_("Tournaments are only for chess."))
    if msgspec.convert(terms, Terms).clock is None:
        raise Refusal(_("Games on the site need a clock."))


def game_terms(tournament: Tournament) -> dict[str, Any]:
    """For one of its games. Each Chess960 game has its own start."""
    terms = msgspec.convert(tournament.terms, Terms)
    if terms.chess960 and not terms.from_position:
        start = propose(chess960=True, random=SystemRandom())
        terms = msgspec.structs.replace(terms, fen=start.fen)
    return {**msgspec.to_builtins(terms), BINDING: True}


def plies(record: Record) -> int:
    assert isinstance(record.state, ChessState)
    return record.state.ply


def both_left(record: Record) -> bool:
    """Of a game with no result."""
    return bool(record.state.ending and record.state.ending.reason == Reason.ABANDONED)


def read_moves(board: Board, pgn: str, result: Result) -> importing.Rows:
    """The game to store for a board. Only the moves are taken from the text. Raises Refusal."""
    if not result.played:
        raise Refusal(_("A forfeited game has no moves."))
    if len(pgn) > MAX_PGN_LENGTH:
        raise Refusal(_("That is too long to be one game."))
    if not pgn.rstrip().endswith((*WINNERS, "*")):  # a score sheet's moves are enough
        pgn += "\n*"
    games = list(importing.read(pgn, by=None))
    if len(games) != 1:
        raise Refusal(_("Give the moves of one game."))
    game, seats, entries = rows = games[0]
    ending = _events(entries[-1])[-1]
    assert isinstance(ending, Ended)
    if ending.counts and ending.winner != WINNERS[result]:
        raise Refusal(_("Those moves end with another result."))
    # Other tags could name the players in ways that cannot be hidden or erased.
    game.tags = {name: text for name, text in game.tags.items() if name in POSITION_TAGS}
    game.started_at = timezone.now()
    game.begun_by = board.white.user_id
    assert board.black
    for seat, entrant in zip(seats, (board.white, board.black), strict=True):
        # With its user a seat is hidden, renamed and erased as they are.
        seat.user, seat.name = entrant.user, _public_name(board.tournament, entrant)
        seat.started_at = game.started_at
    if not ending.counts:
        _give_result(game, seats, entries[-1], result)
    return rows


def store_moves(rows: importing.Rows) -> Game:
    list(importing.store([rows]))
    return rows.game


def amend(game: Game, result: Result | None) -> Game | None:
    """Keep typed-in moves in step with their board, or delete them if it has no played result."""
    if result is None or not result.played:
        Game.objects.filter(pk=game.pk).delete()
        return None
    seats, last = list(game.seats.all()), game.entries.latest("seq")
    _give_result(game, seats, last, result)
    for row in (game, *seats, last):
        row.save()
    return game


def rename_in_games(tournament: Tournament, entrant: Entrant) -> None:
    """Of someone with no account, whose name their seats have a copy of."""
    for number, colour in enumerate(("white", "black")):
        games = tournament.boards.filter(**{colour: entrant}).values("game")
        seats = Seat.objects.filter(game__in=games, number=number)
        seats.update(name=_public_name(tournament, entrant))


def _public_name(tournament: Tournament, entrant: Entrant) -> str:
    """A name typed into a class's event may be a child's real one, and games are public."""
    if entrant.user_id:
        return ""
    if tournament.audience == Tournament.Audience.CLASS:
        return _("Player %d") % (entrant.number or 0)
    return entrant.player_name


def _events(entry: Entry) -> list[Any]:
    return chess.decode(entry.events)


def _give_result(game: Game, seats: list[Seat], last: Entry, result: Result) -> None:
    ending = Ended(Reason.IMPORTED, WINNERS[result])
    last.events = msgspec.json.encode([*_events(last)[:-1], ending]).decode()
    game.winner, game.reason = ending.winner, ending.reason
    for seat in seats:
        seat.outcome = ending.outcome(seat.number) or ""
