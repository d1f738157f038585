"""The backgammon board, and which plays a roll allows.

A side is 26 counts as its owner sees them: the points 1 to 24, the bar, and the checkers borne
off. One player's index `i` is the other's `23 - i`.
"""

from collections.abc import Sequence

from msgspec import Struct, field

from games.rules.game import Refusal

Side = tuple[int, ...]
Pos = tuple[Side, Side]
Dice = tuple[int, int]

CHECKERS = 15
HOME = 6
BAR = 24
OFF = 25

_SIDE: Side = tuple({23: 2, 12: 5, 7: 3, 5: 5}.get(index, 0) for index in range(OFF + 1))
START: Pos = (_SIDE, _SIDE)


class Hop(Struct, frozen=True, forbid_unknown_fields=True):
    """One checker moved by one die, in the mover's numbering."""

    start: int = field(name="from")
    to: int
    die: int


Hops = tuple[Hop, ...]

# Every hop there is, by die, the rearmost first.
_HOPS = {
    die: [Hop(start, start - die if start >= die else OFF, die) for start in range(BAR, -1, -1)]
    for die in range(1, 7)
}


def pips(side: Side) -> int:
    """How far a side still has to go."""
    return sum(count * point for point, count in enumerate(side[:OFF], 1))


def legal_plays(pos: Pos, seat: int, dice: Dice) -> list[Hops]:
    """Every legal play once, its hops sorted by start and then die, both descending.

    That order is always playable. A roll that cannot be played has one play, the empty one.
    """
    side, opponent = list(pos[seat]), pos[1 - seat]
    low, high = sorted(dice)
    if low == high:
        return _plays_of_doubles(side, _unblocked(opponent, low))
    return _plays_of_two(side, _unblocked(opponent, high), _unblocked(opponent, low))


def play(pos: Pos, seat: int, dice: Dice, hops: Hops) -> Pos:
    """The position after `hops`, which must be playable in the order given."""
    side, opponent = list(pos[seat]), list(pos[1 - seat])
    unused = [*dice, *dice] if dice[0] == dice[1] else [*dice]
    for hop in hops:
        if hop.die not in unused or hop not in _playable(side, _unblocked(opponent, hop.die)):
            raise Refusal("illegal play")
        unused.remove(hop.die)
        side[hop.start] -= 1
        side[hop.to] += 1
        if hop.to != OFF and opponent[23 - hop.to]:
            opponent[23 - hop.to] = 0
            opponent[BAR] += 1
    # Only a play that leaves a die unused has to be compared with the others.
    if unused:
        in_order = sorted(hops, key=lambda hop: (hop.start, hop.die), reverse=True)
        if tuple(in_order) not in legal_plays(pos, seat, dice):
            raise Refusal("illegal play")
    return (tuple(opponent), tuple(side)) if seat else (tuple(side), tuple(opponent))


def _unblocked(opponent: Sequence[int], die: int) -> list[Hop]:
    """The hops of a die that the opponent leaves open. No hit changes them within a turn."""
    return [hop for hop in _HOPS[die] if hop.to == OFF or opponent[23 - hop.to] < 2]


def _playable(side: list[int], hops: list[Hop]) -> list[Hop]:
    """Those of some unblocked hops that a side's own checkers allow."""
    if side[BAR]:
        return [hop for hop in hops[:1] if hop.start == BAR]
    found = [hop for hop in hops if side[hop.start]]
    if not found or found[-1].to != OFF:
        return found
    if any(side[HOME:BAR]):
        return [hop for hop in found if hop.to != OFF]
    return [hop for hop in found if hop.die <= hop.start + 1 or not any(side[hop.start + 1 : HOME])]


def _plays_of_two(side: list[int], high: list[Hop], low: list[Hop]) -> list[Hops]:
    plays: list[Hops] = []
    highs, lows = _playable(side, high), _playable(side, low)
    for firsts, seconds in (highs, low), (lows, high):
        for first in firsts:
            side[first.start] -= 1
            side[first.to] += 1
            if side[OFF] == CHECKERS:
                plays.append((first,))
            # Of two hops from one point, the larger comes first.
            limit = first.start + (seconds is low)
            plays += [(first, hop) for hop in _playable(side, seconds) if hop.start < limit]
            side[first.start] += 1
            side[first.to] -= 1
    return plays or [(hop,) for hop in highs or lows] or [()]


def _plays_of_doubles(side: list[int], hops: list[Hop]) -> list[Hops]:
    by_length: list[list[Hops]] = [[()], [], [], [], []]

    def extend(played: Hops, ahead: list[Hop]) -> None:
        found = _playable(side, ahead)
        by_length[len(played) + 1] += [(*played, hop) for hop in found]
        if len(played) < 3:
            for hop in found:
                side[hop.start] -= 1
                side[hop.to] += 1
                extend((*played, hop), onwards[hop.start])
                side[hop.start] += 1
                side[hop.to] -= 1

    onwards = {hop.start: hops[index:] for index, hop in enumerate(hops)}
    extend((), hops)
    return next(plays for plays in reversed(by_length) if plays)
