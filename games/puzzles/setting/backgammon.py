"""Backgammon puzzles: a roll with several plays, of which one is clearly best."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from games.bots.backgammon import sage
from games.puzzles.backgammon import BackgammonPuzzle
from games.rules.backgammon.board import OFF, Dice, Pos
from games.rules.backgammon.game import Cube, Game
from games.rules.game import other

FINDING_PLIES = 1
CHECKING_PLIES = 3

MATCH_LENGTH = 7
RESULTS = range(6, 25)  # how many different positions the roll may lead to
FIRST_TURN = 4
TURNS_APART = 7  # between two puzzles from one game

# In equity, by which the best play leads the next. Beyond OBVIOUS there is nothing to think about.
LEAD = 0.041  # 0.04, and a margin for rounding
PROMISING = 0.06
OBVIOUS = 0.2
DECIDED = 1.2  # the equity of a game that is as good as over


def puzzles(random: Random) -> Iterator[BackgammonPuzzle]:
    while True:
        yield from _from_a_game(random)


def _from_a_game(random: Random) -> Iterator[BackgammonPuzzle]:
    """At a random score short of the Crawford game, and only until it is a race."""
    needs = random.randint(2, MATCH_LENGTH), random.randint(2, MATCH_LENGTH)
    first, second = random.sample(range(1, 7), 2)
    game = Game(needs, crawford=False, beavers=False).opened((first, second), auto_doubles=0)
    assert game.turn is not None
    seat, wait = game.turn, FIRST_TURN
    while True:
        equities = _equities(game, seat, FINDING_PLIES)
        wait -= 1
        if wait < 0 and _is_promising(equities):
            found, equities = _best(equities), _equities(game, seat, CHECKING_PLIES)
            if _best(equities) == found and LEAD <= _lead(equities) <= OBVIOUS:
                wait = TURNS_APART
                yield _puzzle(game, seat, equities)
        pos, seat = _best(equities), other(seat)
        if sage.is_race(pos, seat) or sum(pos[other(seat)][:OFF]) == 0:
            return
        dice: Dice = random.randint(1, 6), random.randint(1, 6)
        game = replace(game, pos=pos, turn=seat, dice=dice)
        if game.cube.owner in (None, seat) and game.cube.value < needs[seat]:
            doubles, takes = sage.doubles_and_takes(game, seat, FINDING_PLIES)
            if doubles and not takes:
                return
            if doubles:
                game = replace(game, cube=Cube(2 * game.cube.value, other(seat)))


def _equities(game: Game, seat: int, plies: int) -> dict[Pos, float]:
    return {pos: round(each, 3) for pos, each in sage.equities_after(game, seat, plies).items()}


def _is_promising(equities: dict[Pos, float]) -> bool:
    return (
        len(equities) in RESULTS
        and abs(max(equities.values())) < DECIDED
        and PROMISING <= _lead(equities) <= OBVIOUS
    )


def _best(equities: dict[Pos, float]) -> Pos:
    return max(equities, key=equities.__getitem__)


def _lead(equities: dict[Pos, float]) -> float:
    best, second, *_others = sorted(equities.values(), reverse=True)
    return best - second


def _puzzle(game: Game, seat: int, equities: dict[Pos, float]) -> BackgammonPuzzle:
    assert game.dice is not None
    score = MATCH_LENGTH - game.needs[0], MATCH_LENGTH - game.needs[1]
    return BackgammonPuzzle(
        game.pos, seat, game.dice, game.cube, score, MATCH_LENGTH, list(equities.values())
    )
