import json
from hashlib import sha256
from random import Random

import pytest

from benchmarks.legal_plays import cases
from games.rules.backgammon.board import BAR, OFF, START, Hop, legal_plays, pips, play
from games.rules.game import Refusal


def side(counts):
    """The checkers that are not named are off."""
    return (*(counts.get(index, 0) for index in range(OFF)), 15 - sum(counts.values()))


def hops(*triples):
    return tuple(Hop(*triple) for triple in triples)


def in_order(played):
    return tuple(sorted(played, key=lambda hop: (-hop.start, -hop.die)))


def test_it_agrees_with_gnu_backgammon():
    known = cases()
    assert len(known) == 1498
    for pos, seat, dice, count, digest in known:
        plays = legal_plays(pos, seat, dice)
        results = sorted({play(pos, seat, dice, played) for played in plays if played})
        text = json.dumps(results, separators=(",", ":"))
        assert (len(results), sha256(text.encode()).hexdigest()) == (count, digest), (pos, dice)


def every_order(mine, theirs, dice):
    """Each list of hops that can be made, complete or not, with the two sides after it."""
    yield (), (mine, theirs)
    rearmost = max((index for index in range(OFF) if mine[index]), default=0)
    for die in set(dice):
        for start in [BAR] if mine[BAR] else range(BAR):
            to = start - die
            if not mine[start] or (to >= 0 and theirs[23 - to] > 1):
                continue
            if to < 0 and (rearmost > 5 or (to < -1 and start < rearmost)):
                continue
            hop = Hop(start, to if to >= 0 else OFF, die)
            me, them, rest = list(mine), list(theirs), list(dice)
            me[start] -= 1
            me[hop.to] += 1
            if to >= 0 and them[23 - to] == 1:
                them[23 - to], them[BAR] = 0, them[BAR] + 1
            rest.remove(die)
            for more, sides in every_order(tuple(me), tuple(them), rest):
                yield (hop, *more), sides


def random_position(random):
    """Few points, often at home or on the bar and against a prime, where the rules bite."""
    reach = random.choice([3, 6, 8, 25, 25])
    points = random.sample(range(reach), random.randint(1, min(reach, 4)))
    mine = side({point: random.randint(1, 3) for point in points})
    free = [23 - index for index in range(random.choice([7, 24])) if not mine[index]]
    held = random.sample(free, min(len(free), random.randint(1, 7)))
    return mine, side({point: random.choice([1, 2, 2]) for point in held})


def test_it_agrees_with_a_search_of_every_order():
    random = Random(1)
    for _ in range(1500):
        mine, theirs = random_position(random)
        dice, seat = (random.randint(1, 6), random.randint(1, 6)), random.randrange(2)
        pos = (theirs, mine) if seat else (mine, theirs)
        lists = dict(every_order(mine, theirs, dice * 2 if dice[0] == dice[1] else dice))
        ranks = {played: (len(played), sum(hop.die for hop in played)) for played in lists}
        best = max(ranks.values())
        legal = {each for each in lists if ranks[each] == best or lists[each][0][OFF] == 15}

        found = legal_plays(pos, seat, dice)
        assert len(found) == len(set(found))
        assert set(found) == set(map(in_order, legal)) <= legal, (pos, seat, dice)
        for played in {*lists, *(each[::-1] for each in lists)}:
            if played in legal:
                assert play(pos, seat, dice, played) == lists[played][:: -1 if seat else 1]
            else:
                with pytest.raises(Refusal, match="illegal play"):
                    play(pos, seat, dice, played)


@pytest.mark.parametrize(
    "played",
    [
        hops(),
        hops((7, 4, 3)),
        hops((7, 4, 3), (7, 4, 3)),
        hops((7, 3, 3), (5, 4, 1)),
        hops((7, 4, 3), (12, 11, 1)),
        hops((7, 4, 3), (5, 4, 1), (5, 4, 1)),
        hops((-19, 4, 3), (5, 4, 1)),
        hops((7, 4, 3), (99, 98, 1)),
        hops((7, 7, 0), (5, 4, 1)),
        hops((25, 22, 3), (5, 4, 1)),
    ],
)
def test_a_play_that_the_dice_do_not_allow_is_refused(played):
    with pytest.raises(Refusal, match="illegal play"):
        play(START, 0, (3, 1), played)


def test_the_last_checker_comes_off_by_either_die():
    pos = side({0: 1}), side({5: 1})
    assert set(legal_plays(pos, 0, (1, 6))) == {hops((0, OFF, 6)), hops((0, OFF, 1))}


def test_against_a_closed_board_the_only_play_is_the_empty_one():
    pos = side({BAR: 1, 12: 2}), side(dict.fromkeys(range(6), 2))
    assert legal_plays(pos, 0, (6, 6)) == legal_plays(pos, 0, (2, 5)) == [()]
    assert play(pos, 0, (6, 6), ()) == pos


def test_pips_count_the_bar_and_not_what_is_off():
    assert [pips(START[0]), pips(side({BAR: 1, 0: 2}))] == [167, 27]
