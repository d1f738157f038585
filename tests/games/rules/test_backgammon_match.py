"""The cube, scoring, resigning and time, on matches that are steered by hand."""

import msgspec
import pytest
from msgspec.structs import replace

from games.rules import backgammon
from games.rules.backgammon import actions, events, fibs
from games.rules.backgammon.board import Hop
from games.rules.backgammon.game import Cube, Game, Phase, Result
from games.rules.backgammon.state import MatchState
from games.rules.game import Adjudicate, Disconnect, Ended, Refusal, Resume, other
from games.rules.ratings import Rating
from tests.support.matches import Contest


def to_roll(needs=(7, 7), **fields):
    return replace(Game(needs, False, False, phase=Phase.TO_ROLL, turn=0), **fields)


def after(game, *said):
    for answer, seat in said:
        game = game.after(answer(0, 0, seat))
    return game


def side(**points):
    """From counts such as `p1=2`, by the owner's point. The rest are off."""
    counts = [points.get(f"p{number}", 0) for number in range(1, 26)]
    return (*counts, 15 - sum(counts))


def at(phase, seed=0, **terms):
    def reached(contest):
        return contest.game and contest.game.phase is phase

    contest = Contest(seed, **terms).play_until(reached, eventful=0)
    return contest, contest.match.decider


def concede(contest, seat, level=1):
    contest.play_until(lambda c: c.match.decider == seat, eventful=0)
    contest.act(actions.Resign(seat, contest.match.count, level))
    contest.act(contest.say(other(seat), events.ResignAccept))


@pytest.mark.parametrize(
    ("loser", "result"),
    [
        (side(p24=14), Result(0, 2, "single")),
        (side(p18=15), Result(0, 4, "gammon")),
        (side(p6=14, p19=1), Result(0, 6, "backgammon")),
        (side(p6=14, p25=1), Result(0, 6, "backgammon")),
    ],
)
def test_gammons_multiply_the_cube(loser, result):
    game = to_roll(pos=(side(p2=1), loser), phase=Phase.TO_MOVE, dice=(6, 5), cube=Cube(2, 1))
    assert game.after(events.Play(0, 0, 0, (Hop(1, 25, 6),))).result == result


def test_a_double_is_taken_or_passed():
    offered = after(to_roll(), (events.Double, 0))
    assert (offered.turn, offered.decider, offered.pending_cube) == (0, 1, 2)
    taken = after(offered, (events.Take, 1))
    assert (taken.cube, taken.phase, taken.decider) == (Cube(2, 1), Phase.TO_ROLL, 0)
    assert after(offered, (events.Pass, 1)).result == Result(0, 1, "pass")


@pytest.mark.parametrize(
    "game",
    [
        to_roll(cube=Cube(2, 1)),
        to_roll(crawford=True),
        to_roll(needs=(2, 7), cube=Cube(2, 0)),
        to_roll(needs=(1, 1)),
        to_roll(phase=Phase.TO_MOVE, dice=(2, 1)),
    ],
)
def test_when_there_is_no_doubling(game):
    with pytest.raises(Refusal, match="may not double"):
        after(game, (events.Double, 0))


def test_a_beaverer_keeps_the_cube_and_cannot_be_raccooned():
    beavered = after(to_roll(beavers=True), (events.Double, 0), (events.Beaver, 1))
    assert (beavered.cube, beavered.pending_cube, beavered.decider) == (Cube(2, 1), 4, 0)
    assert after(beavered, (events.Take, 0)).cube == Cube(4, 1)
    assert after(beavered, (events.Pass, 0)).result == Result(1, 2, "pass")
    without = after(to_roll(), (events.Double, 0))
    dead = after(to_roll(beavers=True, needs=(7, 2)), (events.Double, 0))
    for game in (beavered, without, dead):
        with pytest.raises(Refusal, match="may not beaver"):
            after(game, (events.Beaver, game.decider))


def test_ties_double_the_cube_up_to_the_cap_unless_a_player_needs_one_point():
    tied = [at(Phase.TO_MOVE, seed, auto_double_cap=1)[0] for seed in range(30)]
    assert {(min(c.state.log[1].ties, 1), c.game.cube) for c in tied} == {
        (0, Cube(1)),
        (1, Cube(2)),
    }
    assert Game((1, 5), False, False).opened((6, 5), 2).cube == Cube(1)


def test_only_the_game_after_first_reaching_match_point_is_the_crawford_game():
    contest, crawfords = Contest(match_length=5), []
    for loser, level in [(0, 3), (0, 1), (1, 1), (1, 3), (1, 3)]:
        concede(contest, loser, level)
        crawfords.append(contest.game.crawford)
    assert crawfords == [False, False, True, False, False]
    assert (contest.match.outcome.winner, contest.match.score) == (0, (7, 4))
    assert not at(Phase.TO_MOVE, match_length=1)[0].game.crawford


def test_a_declined_resignation_returns_the_dice_and_the_delay_that_was_left():
    contest, seat = at(Phase.TO_MOVE)
    before = contest.game
    contest.wait(5)
    contest.act(actions.Resign(seat, contest.match.count, 1))
    contest.wait(15)
    contest.act(contest.say(other(seat), events.ResignDecline))
    assert (contest.game.phase, contest.game.dice) == (before.phase, before.dice)
    clocks = contest.state.clocks
    assert (clocks.running, clocks.delay_ms) == (seat, 7000)
    assert (clocks.reserve_ms[seat], clocks.reserve_ms[other(seat)]) == (360_000, 357_000)
    with pytest.raises(Refusal, match="must be higher"):
        contest.act(actions.Resign(seat, contest.match.count, 1))


def test_one_delay_covers_roll_and_move_and_a_take_gives_a_new_one():
    contest, seat = at(Phase.TO_ROLL)
    contest.wait(10)
    contest.act(contest.say(seat, events.Double))
    contest.act(contest.say(other(seat), events.Take))
    contest.wait(10)
    contest.act(contest.roll(seat))
    contest.wait(10)
    contest.act(contest.by_chance(0))
    assert contest.state.clocks.reserve_ms[seat] == 352_000
    assert contest.state.clocks.delay_ms == 12_000


def test_an_action_after_ones_own_flag_is_the_loss_on_time():
    contest, seat = at(Phase.TO_ROLL)
    assert contest.wait(371.999) == []
    contest.now_ms += 1
    [forfeit] = contest.act(contest.roll(seat))
    assert (forfeit.seat, forfeit.reason) == (seat, "timeout")
    assert contest.wait(2) == [Ended("timeout", other(seat))]


def test_time_in_which_nothing_could_be_stored_is_given_back():
    contest, _seat = at(Phase.TO_ROLL)
    due_ms = contest.state.deadline.at_ms
    contest.now_ms += 30_000
    contest.act(Resume(0, lost_ms=25_000))
    assert contest.state.deadline.at_ms == due_ms + 25_000


def test_withheld_entropy_is_a_loss_unless_both_withhold():
    both, one = (Contest().play_until(lambda c: c.state.shaken_hands) for _n in range(2))
    one.act(one.reveal(0))
    assert both.wait(60) == [Ended("idle_expiry", counts=False)]
    assert [(event.seat, event.reason) for event in one.wait(60)] == [(1, "timeout")]


def test_with_no_clock_idling_loses_a_rated_match_and_aborts_another():
    rated, _seat = at(Phase.TO_MOVE, clock="casual", rated=True)
    assert rated.wait(599) == []
    assert rated.wait(1)[0].reason == "timeout"
    unrated, _seat = at(Phase.TO_MOVE, clock="casual")
    assert unrated.wait(1799) == []
    assert unrated.wait(1) == [Ended("idle_expiry", counts=False)]


def test_a_match_that_both_have_left_is_aborted():
    contest, _seat = at(Phase.TO_MOVE)
    contest.act(Disconnect(0))
    contest.wait(30)
    contest.act(Disconnect(1))
    assert contest.wait(59) == []
    assert contest.wait(1) == [Ended("idle_expiry", counts=False)]


def test_a_match_cannot_be_adjudicated_a_draw():
    with pytest.raises(Refusal, match="cannot be drawn"):
        Contest().act(Adjudicate(None))


@pytest.mark.parametrize("seed", range(6))
def test_stored_events_give_back_the_state_and_fifteen_checkers_a_side(seed):
    contest = Contest(seed, match_length=5, beavers=True, auto_double_cap=2)
    replayed = MatchState.begin(contest.state.terms, contest.now_ms)
    while not contest.state.over:
        contest.now_ms += contest.random.randint(0, 14_000)
        stored = msgspec.json.encode(contest.act(contest.by_chance(0.1))).decode()
        for event in backgammon.decode(stored):
            replayed = replayed.apply(event, contest.now_ms)
        assert contest.game is None or list(map(sum, contest.game.pos)) == [15, 15]
    assert replayed == contest.state


def test_a_newcomer_who_beats_a_veteran_gains_five_times_what_the_veteran_loses():
    winner, loser = fibs.after_match(fibs.NEWCOMER, Rating(1700, experience=400), 5)
    assert (winner.value - 1500, loser.value - 1700) == pytest.approx((27.99, -5.60), abs=0.005)
    assert (winner.experience, loser.experience) == (5, 405)
