"""Stored games as files: chess as PGN, and backgammon in Jellyfish's format."""

from collections import defaultdict
from collections.abc import Sequence

import msgspec
from django.db import connection

from accounts.models import Policy, User
from games.archive.pacing import Pacer
from games.archive.search import Search, find
from games.archive.visibility import Viewer
from games.archive.wording import is_guest, rating_change
from games.live.chat import plain_text
from games.models import Entry, Game, Seat
from games.rules import chess
from games.rules.backgammon import mat
from games.rules.backgammon.record import MatchRecord
from games.rules.chess import pgn
from games.rules.chess.terms import Terms
from games.rules.game import Event

GAMES_A_CHUNK = 50


def export(games: Sequence[Game], origin: str) -> str:
    """Two queries. The games come from `games.archive.search`, with their seats."""
    pause = Pacer()
    site_name = plain_text(Policy.current().site_name)
    events: dict[str, list[Event]] = defaultdict(list)
    entries = Entry.objects.filter(game__in=games).order_by("game_id", "seq")
    for game_id, encoded in entries.values_list("game_id", "events"):
        events[game_id] += chess.decode(encoded)
        pause()
    texts = []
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
        texts.append(pgn.export(tags, terms.fen, moves, ending))
        pause()
    return "".join(texts)


def next_chunk(
    viewer: Viewer, player: User, before: Game | None, origin: str
) -> tuple[str, Game | None]:
    """Some of a player's finished chess games, and the game to go on from if there may be more."""
    games = find(Search(viewer, player, kind=chess.KIND), GAMES_A_CHUNK, before)
    text = export([game for game in games if game.ended_at], origin)
    # A slow download must not keep one of the pool's few connections.
    if connection.settings_dict["OPTIONS"].get("pool") and not connection.in_atomic_block:
        connection.close()
    return text, games[-1] if len(games) == GAMES_A_CHUNK else None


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
