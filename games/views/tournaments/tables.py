"""The standings, pairings, crosstable and log, each drawn once for everyone who is watching."""

import threading
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple
from urllib.parse import quote

from django.core.cache import cache
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from games.models import Entrant, Ruling, Tournament
from games.rules.tournaments import arena, standings
from games.rules.tournaments.sheet import Bye, Result
from games.tournaments.sheets import Field, Line
from games.views.tournaments import crosstable
from games.views.tournaments.sight import Sight
from games.views.tournaments.wording import BYES, RESULTS, address_before, games_address, score

KEPT_S = 60  # a returning guest's new name does not change a tournament's version
PODIUM = 3
ARENA_BOARDS = 100
ARENA_MARKS = 20
LOG_LINES = 200
QUICK_RESULTS = {result: RESULTS[result] for result in Result if result.played}
PUBLIC_RULINGS = (Ruling.Action.CORRECTION, Ruling.Action.REPLAY)

# After a change, one viewer draws the table and those who asked at the same time get that drawing.
_drawing = threading.Lock()


class Player(NamedTuple):
    """All text, which a template prints several times faster than it does numbers."""

    id: str
    name: str
    rating: str
    withdrawn: bool
    has_profile: bool


@dataclass(frozen=True)
class Tables:
    sight: Sight

    def draw(self, table: str, *, round_: int = 0, controls: bool = False) -> SafeString:
        """`table` names a method below, and a template. `controls` are the arbiter's."""
        tournament = self.sight.tournament
        key = f"tournament.{tournament.pk}.{table}.{round_}.{controls}.{get_language()}"
        # In the value and not the key, so that each drawing takes the place of the last.
        stamp = (tournament.version, self.sight.hidden)
        drawn_stamp, html = cache.get(key, (None, None))
        if drawn_stamp == stamp:
            return SafeString(html)
        with _drawing:
            drawn_stamp, html = cache.get(key, (None, None))
            if drawn_stamp != stamp:
                context = {"tournament": tournament, "round": round_, "controls": controls}
                context["rows"] = getattr(self, f"_{table}")(round_, controls)
                html = render_to_string(f"tournaments/tables/{table}.html", context)
                cache.set(key, (stamp, html), KEPT_S)
        return SafeString(html)

    @cached_property
    def field(self) -> Field:
        return Field.of(self.sight.tournament)

    @cached_property
    def players(self) -> dict[int, Player]:
        """By starting number."""
        return {number: self._player(each) for number, each in self.field.entrants.items()}

    @cached_property
    def ranking(self) -> list[standings.Standing] | list[arena.Score]:
        if self.sight.tournament.is_arena:
            return arena.standings(self.field.players, self.field.bouts())
        return standings.standings(self.field.sheet())

    def game_id(self, board: Line) -> str | None:
        hidden = self.sight.hidden
        return None if board.white_id in hidden or board.black_id in hidden else board.game_id

    def _player(self, entrant: Entrant) -> Player:
        user = None if entrant.pk in self.sight.hidden else entrant.user
        return Player(
            str(entrant.pk),
            self.sight.name(entrant),
            str(entrant.rating or ""),
            not entrant.is_playing,
            bool(user and user.has_profile),
        )

    def _place(self, row: standings.Standing | arena.Score) -> dict[str, Any]:
        player = self.players[row.entrant.number]
        return player._asdict() | {"rank": str(row.rank), "points": score(row.points)}

    def _standings(self, round_: int, controls: bool) -> list[dict[str, Any]]:
        rows, profiles = [], address_before("profile", "0")
        for each in self.ranking:
            row = self._place(each)
            row["url"] = profiles + quote(row["name"]) if row["has_profile"] else ""
            if isinstance(each, arena.Score):
                row |= {"marks": _marks(each), "on_fire": each.on_fire}
                row["games"] = str(len(each.marks))
            else:
                row |= {"buchholz": score(each.buchholz), "wins": str(each.wins)}
                row["berger"] = score(each.sonneborn_berger)
            rows.append(row)
        return rows

    def _podium(self, round_: int, controls: bool) -> list[dict[str, Any]]:
        return [self._place(row) for row in self.ranking if row.rank <= PODIUM and row.points]

    def _pairings(self, round_: int, controls: bool) -> dict[str, Any]:
        numbers, points = self.field.numbers, {}
        boards = [board for board in self.field.boards if board.round == round_]
        if self.sight.tournament.is_arena:
            live = [board for board in boards if not board.result]
            boards = live + [board for board in reversed(boards) if board.result][:ARENA_BOARDS]
        else:
            for number, card in self.field.sheet().cards().items():
                points[number] = score(sum(cell.points for cell in card[: round_ - 1]))
        games, byes, address = [], [], games_address()
        for board in boards:
            white = numbers[board.white_id]
            if board.black_id is None:
                if board.bye != Bye.ZERO or not self.players[white].withdrawn:
                    byes.append({"player": self.players[white], "bye": BYES[Bye(board.bye)]})
                continue
            black, game_id = numbers[board.black_id], self.game_id(board)
            games.append(
                {
                    "id": str(board.pk),
                    "number": str(board.number),
                    "white": self.players[white],
                    "black": self.players[black],
                    "white_points": points.get(white, ""),
                    "black_points": points.get(black, ""),
                    "result": RESULTS.get(board.result, ""),
                    "url": game_id and address + game_id,
                    "awaited": not (board.result or board.game_id or board.over_the_board),
                }
                | (self._controls(board) if controls else {})
            )
        return {"games": games, "byes": byes}

    def _controls(self, board: Line) -> dict[str, Any]:
        """What the arbiter is offered. The traits are those that dialogs.html asks about."""
        tournament = self.sight.tournament
        current = board.round == tournament.round and not tournament.is_arena
        unbegun = current and not (board.result or board.game_id)
        numbers, entrants = self.field.numbers, self.field.entrants
        accounts = all(
            entrants[numbers[pk]].user_id for pk in (board.white_id, board.black_id) if pk
        )
        traits = {
            "real": board.over_the_board,
            "decided": board.result,
            "live": board.game_id and not board.result,
            "replayable": current and board.result,
            "awaited": unbegun and not board.over_the_board,
            "movable": unbegun and board.over_the_board and accounts,
        }
        # A result keeps its buttons for the round, so that one more tap undoes a wrong one.
        quick = current and board.over_the_board and not tournament.is_over
        buttons = [
            (result.value, label, "true" if result == board.result else "false")
            for result, label in QUICK_RESULTS.items()
        ]
        return {
            "traits": " ".join(trait for trait, holds in traits.items() if holds),
            "by_buttons": buttons if quick and board.result in ("", *QUICK_RESULTS) else [],
        }

    def _crosstable(self, round_: int, controls: bool) -> dict[str, Any]:
        ranking = [row for row in self.ranking if isinstance(row, standings.Standing)]
        games = {}
        for board in self.field.boards:
            if game_id := self.game_id(board):
                numbers = self.field.numbers
                games[board.round, numbers[board.white_id]] = game_id
                games[board.round, numbers[board.black_id or 0]] = game_id
        if self.sight.tournament.is_swiss:
            columns, lines = self.sight.tournament.round, crosstable.by_round(ranking, games)
        else:
            columns, lines = len(ranking), crosstable.by_opponent(ranking, games)
        rows = [
            self._place(row) | {"line": str(line), "cells": cells}
            for line, (row, cells) in enumerate(zip(ranking, lines, strict=True), 1)
        ]
        return {"columns": range(1, columns + 1), "players": rows}

    def _players(self, round_: int, controls: bool) -> list[dict[str, Any]]:
        """Also those who were removed before the start, whom the arbiter may bring back."""
        tournament = self.sight.tournament
        rows = [
            self._player(entrant)._asdict()
            | {
                "traits": _traits(tournament, entrant),
                "status_name": "" if entrant.is_playing else entrant.get_status_display(),
                "no_account": entrant.user_id is None,
                "byes": sorted(
                    (int(number), BYES[Bye(bye)])
                    for number, bye in entrant.byes.items()
                    if int(number) > tournament.round
                ),
            }
            for entrant in tournament.entrants.select_related("user")
        ]
        return sorted(rows, key=lambda row: row["name"].casefold())

    def _log(self, round_: int, controls: bool) -> list[dict[str, Any]]:
        rulings = self.sight.tournament.rulings.select_related("by", "board").order_by("-pk")
        if not controls:
            rulings = rulings.filter(action__in=PUBLIC_RULINGS)
        entrants = self.sight.tournament.entrants.select_related("user")
        names = {entrant.pk: self.sight.name(entrant) for entrant in entrants}
        words: dict[Any, object] = {**RESULTS, **BYES}
        rows = []
        for ruling in rulings[:LOG_LINES]:
            board = ruling.board
            about = (board.white_id, board.black_id) if board else (ruling.entrant_id,)
            rows.append(
                {
                    "ruling": ruling,
                    "at": ruling.at.isoformat(timespec="seconds"),
                    "names": " \N{EN DASH} ".join(names[pk] for pk in about if pk in names),
                    "before": words.get(ruling.before, ""),
                    "after": words.get(ruling.after, ""),
                }
            )
        return rows


def _traits(tournament: Tournament, entrant: Entrant) -> str:
    """Those that dialogs.html asks about. Once it is over, only a name can be changed."""
    traits: dict[str, object] = {"named": entrant.name}
    if not tournament.is_over:
        rounds_left = tournament.is_swiss and tournament.round < tournament.rounds
        traits |= {
            entrant.status: True,
            "has-byes": any(int(number) > tournament.round for number in entrant.byes),
            "may-rest": entrant.is_playing and rounds_left,
        }
    return " ".join(trait for trait, holds in traits.items() if holds)


def _marks(row: arena.Score) -> SafeString:
    """The points of their latest games."""
    marks = row.marks[-ARENA_MARKS:]
    return mark_safe(" ".join(f"<b>{m.points}</b>" if m.doubled else str(m.points) for m in marks))
