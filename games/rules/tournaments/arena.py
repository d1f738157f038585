"""Arenas: there are no rounds, and whoever is free is paired again."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from msgspec import Struct

from games.rules.tournaments.sheet import Apart, Board, Colour, Entrant, Result
from games.rules.tournaments.standings import ranks

WIN_POINTS = 2
WINS_FOR_STREAK = 2
MIN_DRAW_PLIES = 20
SAME_COLOUR_PLACES = 2  # how much further in the standings to look for the other colour


class Bout(Struct, frozen=True):
    white: int
    black: int
    result: Result | None = None
    plies: int | None = None  # None if nobody counted, as over the board


class Mark(NamedTuple):
    points: int
    opponent: int
    colour: Colour
    result: Result
    doubled: bool

    @property
    def won(self) -> bool:
        return self.result.points[self.colour == "black"] == 1


class Score(NamedTuple):
    rank: int
    entrant: Entrant
    points: int
    marks: tuple[Mark, ...]
    on_fire: bool  # the next game counts double


def standings(entrants: Sequence[Entrant], bouts: Sequence[Bout]) -> list[Score]:
    """`bouts` are in the order they began. Equal points are split by the number of wins."""
    marks: dict[int, list[Mark]] = {entrant.number: [] for entrant in entrants}
    for bout in bouts:
        if not bout.result:
            continue
        brief = bout.plies is not None and bout.plies < MIN_DRAW_PLIES
        white, black = (0, 0) if brief and bout.result is Result.DRAW else bout.result.points
        seats: tuple[tuple[int, int, Colour, float], ...] = (
            (bout.white, bout.black, "white", white),
            (bout.black, bout.white, "black", black),
        )
        for player, opponent, colour, share in seats:
            doubled = share > 0 and _on_fire(marks[player])
            points = int(share * WIN_POINTS) * (2 if doubled else 1)
            marks[player].append(Mark(points, opponent, colour, bout.result, doubled))
    merits = [(sum(m.points for m in own), sum(m.won for m in own)) for own in marks.values()]
    scores = [
        Score(rank, entrant, points, tuple(own), _on_fire(own))
        for rank, entrant, (points, _), own in zip(
            ranks(merits), entrants, merits, marks.values(), strict=True
        )
    ]
    return sorted(scores, key=lambda s: (s.rank, -s.entrant.rating, s.entrant.number))


def _on_fire(marks: Sequence[Mark]) -> bool:
    return sum(mark.won for mark in marks[-WINS_FOR_STREAK:]) == WINS_FOR_STREAK


def pair(
    entrants: Sequence[Entrant],
    bouts: Sequence[Bout],
    waiting: Collection[int],
    apart: Apart = frozenset(),
) -> list[Board]:
    """Games for as many of `waiting` as can have one now."""
    history = _History(bouts)
    places = {
        score.entrant.number: place
        for place, score in enumerate(standings(entrants, bouts))
        if not score.entrant.withdrawn
    }
    free = [player for player in places if player in waiting and player not in history.playing]

    def may_meet(one: int, other: int) -> bool:
        return {one, other} not in apart

    def fresh(one: int, other: int) -> bool:
        return may_meet(one, other) and not history.just_met(one, other)

    def distance(one: int, other: int) -> int:
        clash = history.whites_ahead[one] * history.whites_ahead[other] > 0
        return abs(places[one] - places[other]) + SAME_COLOUR_PLACES * clash

    # Of an odd number, the one who played most recently waits, so nobody is passed over twice.
    resting = [max(reversed(free), key=history.latest)] if len(free) % 2 else []
    pairs, left = _nearest([player for player in free if player not in resting], fresh, distance)
    more, left = _nearest(left + resting, fresh, distance)
    pairs += more
    left = _work_in(left, pairs, fresh)
    # The last opponent again, but only if no game in progress will free somebody else.
    stranded = [p for p in left if not any(fresh(p, busy) for busy in history.playing)]
    pairs += _nearest(stranded, may_meet, distance)[0]
    pairs.sort(key=lambda players: min(map(places.__getitem__, players)))
    seated = (sorted(players, key=history.claim_to_white) for players in pairs)
    return [Board(white, black) for white, black in seated]


class _History:
    def __init__(self, bouts: Sequence[Bout]) -> None:
        self.playing = {p for bout in bouts if not bout.result for p in (bout.white, bout.black)}
        self.whites_ahead: Counter[int] = Counter()
        self._bouts = bouts
        self._latest: dict[int, int] = {}
        for index, bout in enumerate(bouts):
            self._latest[bout.white] = self._latest[bout.black] = index
            if bout.result and bout.result.played:
                self.whites_ahead[bout.white] += 1
                self.whites_ahead[bout.black] -= 1

    def latest(self, player: int) -> int:
        return self._latest.get(player, -1)

    def just_met(self, one: int, other: int) -> bool:
        """Whether this was the last game of either."""
        last = (self._bouts[self._latest[p]] for p in (one, other) if p in self._latest)
        return any({bout.white, bout.black} == {one, other} for bout in last)

    def claim_to_white(self, player: int) -> tuple[int, bool]:
        """The lesser has White."""
        just_had_it = player in self._latest and self._bouts[self._latest[player]].white == player
        return self.whites_ahead[player], just_had_it


def _nearest(
    players: Sequence[int],
    allowed: Callable[[int, int], bool],
    distance: Callable[[int, int], int],
) -> tuple[list[tuple[int, int]], list[int]]:
    """Pairs from the top down, and who is left over."""
    queue, pairs, left = list(players), [], []
    while queue:
        one = queue.pop(0)
        closest = sorted(queue, key=lambda other: distance(one, other))
        if other := next((other for other in closest if allowed(one, other)), None):
            queue.remove(other)
            pairs.append((one, other))
        else:
            left.append(one)
    return pairs, left


def _work_in(
    players: Sequence[int], pairs: list[tuple[int, int]], allowed: Callable[[int, int], bool]
) -> list[int]:
    """Splits one of `pairs` for two who cannot meet each other. Returns who is still left."""
    queue, left = list(players), []
    while queue:
        one = queue.pop(0)
        swaps = (
            (index, first, second, other)
            for index in reversed(range(len(pairs)))
            for first, second in (pairs[index], pairs[index][::-1])
            if allowed(first, one)
            for other in queue
            if allowed(second, other)
        )
        if swap := next(swaps, None):
            index, first, second, other = swap
            pairs[index : index + 1] = [(first, one), (second, other)]
            queue.remove(other)
        else:
            left.append(one)
    return left
