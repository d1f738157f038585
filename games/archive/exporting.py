"""Stored games as files: chess as PGN, and backgammon in Jellyfish's format."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import msgspec
from django.db.models import QuerySet

from accounts.models import Policy, User
from games.archive.pacing import Pacer
from games.archive.search import Search, find
from games.archive.visibility import Viewer
from games.archive.wording import is_guest, rating_change
from games.live.chat import plain_text
from games.models import Board, Entry, Game, Seat, Tournament
from games.rules import chess
from games.rules.backgammon import mat
from games.rules.backgammon.record import MatchRecord
from games.rules.chess import pgn
from games.rules.chess.events import result_text
from games.rules.chess.terms import Terms
from games.rules.game import Event

GAMES_A_CHUNK = 50


def export(games: Sequence[Game], origin: str, known: QuerySet[Tournament] | None = None) -> str:
    return "".join(each_as_pgn(games, origin, known).values())


def each_as_pgn(
    games: Sequence[Game], origin: str, known: QuerySet[Tournament] | None
) -> dict[str, str]:
    """By id, in three queries. The games come from `games.archive.search`, with their seats.

    `known` are the tournaments that the tags may name.
    """
    pause = Pacer()
    site_name = plain_text(Policy.current().site_name)
    events: dict[str, list[Event]] = defaultdict(list)
    entries = Entry.objects.filter(game__in=games).order_by("game_id", "seq")
    for game_id, encoded in entries.values_list("game_id", "events"):
        events[game_id] += chess.decode(encoded)
        pause()
    found = Board.objects.filter(game__in=games, tournament__in=() if known is None else known)
    boards = {board.game_id: board for board in found.select_related("tournament")}
    texts = {}
    for game in games:
        terms = msgspec.convert(game.terms, Terms)
        moves, ending = pgn.main_line(events[game.pk])
        if game.imported:
            # A game typed in at a tournament has its players only on its seats.
            white, black = (seat.player_name for seat in game.seats.all())
            tags = {"White": white, "Black": black} | game.tags
        else:
            tags = _tags(game, terms, site_name, origin)
            tags |= pgn.played_tags(terms, ending, game.started_at)
        if board := boards.get(game.pk):
            tags |= event_tags(board)
            if board.result not in ("", result_text(ending)):
                tags["TournamentResult"] = board.result  # a forfeit, or the arbiter's correction
        texts[game.pk] = pgn.export(tags, terms.fen, moves, ending)
        pause()
    return texts


def event_tags(board: Board) -> dict[str, str]:
    tournament = board.tournament
    tags = {"Event": tournament.name}
    if tournament.started_at:
        tags["EventDate"] = f"{tournament.started_at:%Y.%m.%d}"
    if tournament.is_arena:
        return tags
    return tags | {"Round": str(board.round), "Board": str(board.number)}


def games_of(
    player: User, viewer: Viewer, origin: str, known: QuerySet[Tournament]
) -> Iterator[str]:
    """A player's finished chess games, some at a time."""
    before = None
    while True:
        games = find(Search(viewer, player, kind=chess.KIND), GAMES_A_CHUNK, before)
        yield export([game for game in games if game.ended_at], origin, known)
        if len(games) < GAMES_A_CHUNK:
            return
        before = games[-1]


def jellyfish(game: Game, record_text: str) -> str:
    record = msgspec.json.decode(record_text, type=MatchRecord)
    first, second = map(name_in_file, game.seats.all())
    return mat.write(record.header, record.events, (first, second))


def name_in_file(seat: Seat) -> str:
    """A guest is marked if the name is not theirs alone: it could be taken for an account's."""
    may_mislead = is_guest(seat) and seat.user and seat.user.name_key is None
    # In front, since a .mat file cuts a long name short.
    return f"(guest) {seat.player_name}" if may_mislead else seat.player_name


def _tags(game: Game, terms: Terms, site_name: str, origin: str) -> dict[str, str]:
    """In English whatever the site's language, since programs read them."""
    speed = f"{game.pool} " if terms.clock or terms.seconds_per_move or game.rated else ""
    tags = {
        "Event": f"{'Rated' if game.rated else 'Casual'} {speed}game at {site_name}",
        "Site": origin + game.get_absolute_url(),
    }
    for color, seat in zip(("White", "Black"), game.seats.all(), strict=True):
        tags[color] = name_in_file(seat)
        if seat.bot:
            tags[f"{color}Type"] = "program"
        if game.rated and seat.rating is not None:
            tags[f"{color}Elo"] = str(round(seat.rating))
        if (change := rating_change(seat)) is not None:
            tags[f"{color}RatingDiff"] = f"{change:+d}"
    return tags
