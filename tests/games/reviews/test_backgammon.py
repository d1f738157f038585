"""What bgsage finds in planted blunders, in the computer's own play, and in a stored match."""

from itertools import count, islice

import pytest
from msgspec.structs import replace

from games.bots.backgammon.levels import LEVELS
from games.reviews.backgammon import scoring, study
from games.reviews.backgammon.decision import Decision
from games.rules.backgammon import events
from games.rules.backgammon.board import OFF, Hop
from games.rules.backgammon.game import Game, Phase
from tests.support.stored_matches import make_match

pytestmark = pytest.mark.usefixtures("needs_bgsage")

FRESH = Game((7, 7), crawford=False, beavers=True)


def note(game, event):
    from games.reviews.backgammon.sage import examine

    decision = Decision(game, event)
    return scoring.judge(decision, examine(decision))


def bearing_off(seat, mine, theirs):
    """With `seat` to roll. Each side is given as the points that its checkers are on."""
    own, others = (
        tuple(points.count(index + 1) if index < OFF else 15 - len(points) for index in range(26))
        for points in (mine, theirs)
    )
    pos = (others, own) if seat else (own, others)
    return replace(FRESH, pos=pos, phase=Phase.TO_ROLL, turn=seat)


@pytest.mark.parametrize("seat", [0, 1])
def test_a_planted_play_is_a_blunder_and_the_book_play_is_not(seat):
    game = FRESH.opened((1, 3) if seat else (3, 1), 0)
    book, dumped = (Hop(7, 4, 3), Hop(5, 4, 1)), (Hop(5, 2, 3), Hop(2, 1, 1))
    bad, good = (note(game, events.Play(3, 0, seat, hops)) for hops in (dumped, book))
    assert (bad.grade, bad.better) == ("blunder", book)
    assert (good.grade, good.loss) == (None, 0)
    assert (good.chance > bad.chance) == (seat == 0)


@pytest.mark.parametrize("seat", [0, 1])
def test_planted_cube_errors_are_found(seat):
    def verdict(game, event, *details):
        found = note(game, event(9, 0, game.decider, *details))
        return found.grade, found.better

    # On the last roll 26 throws in 36 win, and then 5 do: a double, and a take or a beaver.
    ahead, behind = bearing_off(seat, [2, 2], [1]), bearing_off(seat, [6, 5], [1])
    assert verdict(ahead, events.Roll, "", "", (3, 2)) == ("blunder", "double")
    assert verdict(ahead, events.Double) == (None, None)
    assert verdict(behind, events.Double) == ("blunder", "roll")
    assert note(behind, events.Roll(9, 0, seat, "", "", (3, 2))).loss is None

    hopeless = bearing_off(seat, [1, 1], [1]).after(events.Double(8, 0, seat))
    assert verdict(hopeless, events.Take) == ("blunder", "pass")
    assert verdict(hopeless, events.Pass) == (None, None)
    rash = behind.after(events.Double(8, 0, seat))
    assert verdict(replace(rash, beavers=False), events.Pass) == ("blunder", "take")
    assert verdict(rash, events.Take) == ("blunder", "beaver")
    beavered = ahead.after(events.Double(7, 0, seat)).after(events.Beaver(8, 0, 1 - seat))
    assert verdict(beavered, events.Pass) == ("blunder", "take")


def test_luck_follows_the_dice_and_a_forced_play_is_no_decision():
    game = replace(bearing_off(0, [6, 6], [1]), needs=(1, 1))
    lucky, unlucky = (note(game, events.Roll(9, 0, 0, "", "", dice)) for dice in ((6, 6), (2, 1)))
    # 4 throws in 36 win, so the equity goes from -7/9 to 1 or -1.
    assert (lucky.luck, unlucky.luck) == pytest.approx((16 / 9, -2 / 9), abs=0.01)
    rolled = game.after(events.Roll(9, 0, 0, "", "", (6, 6)))
    won = note(rolled, events.Play(10, 0, 0, rolled.legal_plays(0)[0]))
    assert (won.loss, won.chance) == (None, 1)


def test_error_rates_put_the_computers_levels_in_order():
    """On a few plays, to be quick. The benchmark reviews whole games."""
    from benchmarks.reviews import review, self_play

    def error_rate(level):
        plays = (each for each in self_play(level, 0, count(1)) if each.game.dice)
        return review(list(islice(plays, 10))).figures["error_rate"]

    easy, medium, hard = map(error_rate, LEVELS)
    assert easy > medium > hard


async def test_a_stored_match_is_reviewed_as_far_as_the_limit(desk, monkeypatch):
    monkeypatch.setattr(study, "MAX_DECISIONS", 12)
    match = await desk.database(lambda: make_match(desk.ann, desk.bob, match_length=3))
    report = await desk.review(match)
    assert (report.engine[:7], report.depth, report.whole) == ("bgsage ", 2, False)
    assert [each.at for each in report.notes[:3]] == [2, 3, 4]
    assert [each.luck is None for each in report.notes[:2]] == [False, True]
    for seat, side in enumerate(report.sides):
        losses = [n.loss for n in report.notes if n.seat == seat and n.loss is not None]
        assert side.figures["error_rate"] == round(1000 * sum(losses) / len(losses), 1)
