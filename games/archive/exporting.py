"""Stored games as PGN."""

from collections import defaultdict
from collections.abc import Sequence

import msgspec
from django.db import connection

from accounts.models import User
from games.archive.pacing import Pacer
from games.archive.search import Search, find
from games.archive.wording import rating_change
from games.models import Entry, Game
from games.rules import chess
from games.rules.chess import pgn
from games.rules.chess.terms import Terms
from games.rules.game import Event

GAMES_A_CHUNK = 50


def export(games: Sequence[Game], origin: str) -> str:
    """One query. The games come from `games.archive.search`, with their seats."""
    pause = Pacer()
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
            tags = game.tags
        else:
            tags = _tags(game, terms, origin) | pgn.played_tags(terms, ending, game.started_at)
        texts.append(pgn.export(tags, terms.fen, moves, ending))
        pause()
    return "".join(texts)


def next_chunk(player: User, before: Game | None, origin: str) -> tuple[str, Game | None]:
    """Some of a player's finished games, and the game to go on from if there may be more."""
    games = find(Search(player=player), GAMES_A_CHUNK, before)
    text = export([game for game in games if game.ended_at], origin)
    # A slow download must not keep one of the pool's few connections.
    if connection.settings_dict["OPTIONS"].get("pool") and not connection.in_atomic_block:
        connection.close()
    return text, games[-1] if len(games) == GAMES_A_CHUNK else None


def _tags(game: Game, terms: Terms, origin: str) -> dict[str, str]:
    """In English whatever the site's language, since programs read them."""
    speed = f"{game.pool} " if terms.clock or terms.seconds_per_move or game.rated else ""
    tags = {
        "Event": f"{'Rated' if game.rated else 'Casual'} {speed}game",
        "Site": origin + game.get_absolute_url(),
    }
    for color, seat in zip(("White", "Black"), game.seats.all(), strict=True):
        tags[color] = seat.player_name
        if seat.bot:
            tags[f"{color}Type"] = "program"
        if game.rated and seat.rating is not None:
            tags[f"{color}Elo"] = str(round(seat.rating))
        if (change := rating_change(seat)) is not None:
            tags[f"{color}RatingDiff"] = f"{change:+d}"
    return tags
