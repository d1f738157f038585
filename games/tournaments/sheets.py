"""A tournament's rows, as the pure logic takes them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self, cast

from games.models import Entrant, Tournament
from games.rules.tournaments import arena, sheet
from games.rules.tournaments.sheet import Bye, Result


class Line(NamedTuple):
    """A board's columns. Making model instances of a large event's would take half of a page."""

    pk: int
    round: int
    number: int
    white_id: int
    black_id: int | None
    bye: str
    result: str
    rated: bool
    over_the_board: bool
    game_id: str | None
    plies: int


@dataclass(frozen=True)
class Field:
    """Everyone who counts in a tournament, and every board."""

    tournament: Tournament
    entrants: dict[int, Entrant]  # by starting number, which is provisional until the start
    boards: list[Line]  # in order

    @classmethod
    def of(cls, tournament: Tournament) -> Self:
        """In two queries."""
        # Boards first: whoever is on one has a starting number by the second query.
        rows = tournament.boards.order_by("round", "number").values_list(*Line._fields)
        boards = list(map(Line._make, rows))
        entrants = list(tournament.entrants.select_related("user").order_by("pk"))
        return cls(tournament, numbered(entrants, begun=bool(tournament.round or boards)), boards)

    @cached_property
    def numbers(self) -> dict[int, int]:
        """Starting numbers, by entrant's id."""
        return {entrant.pk: number for number, entrant in self.entrants.items()}

    @cached_property
    def players(self) -> tuple[sheet.Entrant, ...]:
        return tuple(
            sheet.Entrant(
                number,
                entrant.player_name,
                entrant.rating,
                withdrawn=not entrant.is_playing,
                requested={int(round_): Bye(bye) for round_, bye in entrant.byes.items()},
                details=entrant.details,
            )
            for number, entrant in self.entrants.items()
        )

    def sheet(self) -> sheet.Sheet:
        """Of any tournament but an arena."""
        tournament = self.tournament
        count = max(tournament.round, self.boards[-1].round if self.boards else 0)
        boards: list[list[sheet.Board]] = [[] for _n in range(count)]
        byes: list[dict[int, Bye]] = [{} for _n in range(count)]
        for board in self.boards:
            white = self.numbers[board.white_id]
            if board.black_id is None:
                byes[board.round - 1][white] = Bye(board.bye)
            else:
                black = self.numbers[board.black_id]
                boards[board.round - 1].append(
                    sheet.Board(white, black, _result(board.result), board.rated)
                )
        return sheet.Sheet(
            sheet.System(tournament.system),
            self.players,
            tuple(sheet.Round(tuple(each), byes[index]) for index, each in enumerate(boards)),
            swiss_rounds=tournament.rounds if tournament.is_swiss else 0,
            first_colour=cast(sheet.Colour, tournament.first_colour),
            # Only what a TRF file forbade, by entrants' ids. Blocks would show in its export.
            apart=frozenset(
                frozenset(self.numbers[pk] for pk in pair)
                for pair in tournament.headers.get("apart", [])
                if self.numbers.keys() >= set(pair)
            ),
        )

    def bouts(self) -> list[arena.Bout]:
        """Of an arena."""
        numbers = self.numbers
        return [
            arena.Bout(
                numbers[each.white_id], numbers[each.black_id], _result(each.result), each.plies
            )
            for each in self.boards
            if each.black_id
        ]


def numbered(entrants: Iterable[Entrant], *, begun: bool) -> dict[int, Entrant]:
    """Until the start the order is by rating, unless a file has numbered the whole field."""
    entrants = list(entrants)
    if not begun:
        entrants = [each for each in entrants if each.status != Entrant.Status.REMOVED]
        if {each.number for each in entrants} != set(range(1, len(entrants) + 1)):
            entrants.sort(key=lambda each: (-each.rating, each.player_name.casefold(), each.pk))
            return dict(enumerate(entrants, start=1))
    return dict(sorted((each.number, each) for each in entrants if each.number))


def _result(stored: str) -> Result | None:
    return Result(stored) if stored else None
