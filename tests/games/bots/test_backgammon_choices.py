"""What the backgammon engine chooses, and what is done when it does not."""

from random import Random

import pytest
from msgspec.structs import replace

from games.bots.backgammon import thinking
from games.bots.backgammon.judgement import plain_choice
from games.bots.backgammon.process import SAGE, SageEngine
from games.bots.backgammon.question import Question
from games.rules.backgammon import board
from games.rules.backgammon.board import Hop
from games.rules.backgammon.clock import Clocks
from games.rules.backgammon.game import Cube, Game, Phase, Resignation
from games.rules.backgammon.terms import Terms
from tests.games.bots.engines import SAGE_SCRIPT
from tests.games.rules.backgammon.test_board import side
from tests.support.matches import Contest

EVEN = board.START
# Races, with seat 0 on roll.
AHEAD = side({5: 5, 4: 5, 3: 5}), side({6: 1, 5: 6, 4: 5, 3: 3})
FAR_AHEAD = side({1: 5, 2: 5}), side({5: 5, 4: 5, 3: 4})
FAR_BEHIND = FAR_AHEAD[::-1]
ALL_HOME_AND_LOST = side({0: 5, 1: 5, 2: 5}), side({3: 5, 4: 5})
STRANDED = side({12: 10, 11: 5}), side({0: 4})
TRAPPED = side({23: 4, 12: 11}), side({1: 2})

ON_ROLL = {"phase": Phase.TO_ROLL}
DOUBLED = {"phase": Phase.CUBE_OFFERED, "cube_offered_by": 0}
BEAVERED = {"phase": Phase.CUBE_OFFERED, "cube_offered_by": 1, "cube": Cube(2, 1)}


def resigning(level, **fields):
    return {"phase": Phase.RESIGN_OFFERED, "resign": Resignation(0, level), **fields}


def asked(pos, level="hard", seed=b"", **fields):
    game = Game(**{"needs": (11, 11), "crawford": False, "beavers": False, "turn": 0} | fields)
    return Question(replace(game, pos=pos), game.decider, level, seed)


def opening(dice, **fields):
    return asked(EVEN, phase=Phase.TO_MOVE, dice=dice, **fields)


@pytest.fixture
def real(needs_bgsage, new_pool):
    pool = new_pool(SAGE, kind=SageEngine)

    async def choose(question):
        return await thinking.choose(pool, question, patience_s=60)

    return choose


async def test_it_knows_the_cube_and_resignations_at_every_level(real, caplog):
    cases = [
        (EVEN, ON_ROLL, "roll"),
        (FAR_AHEAD, ON_ROLL, "double"),
        (FAR_AHEAD, ON_ROLL | {"crawford": True, "needs": (4, 1)}, "roll"),
        (EVEN, ON_ROLL | {"needs": (4, 1)}, "double"),  # after the Crawford game
        (AHEAD, DOUBLED | {"beavers": True}, "take"),
        (FAR_AHEAD, DOUBLED, "pass"),
        (FAR_BEHIND, DOUBLED, "take"),
        (FAR_BEHIND, DOUBLED | {"beavers": True}, "beaver"),
        (AHEAD, BEAVERED, "take"),
        (FAR_BEHIND, BEAVERED, "pass"),
        (EVEN, resigning(1), "resign-decline"),
        (EVEN, resigning(1, needs=(5, 2), cube=Cube(2, 0)), "resign-accept"),
        (EVEN, resigning(3), "resign-accept"),
        (FAR_BEHIND, resigning(1), "resign-accept"),
        (ALL_HOME_AND_LOST, resigning(1), "resign-accept"),
        (STRANDED, resigning(1), "resign-decline"),
        (STRANDED, resigning(1, dice=(6, 5)), "resign-decline"),
        (STRANDED, resigning(2, dice=(6, 5)), "resign-accept"),
        (TRAPPED, resigning(2), "resign-decline"),
    ]
    for level in ("easy", "hard"):
        choices = [await real(asked(pos, level, **fields)) for pos, fields, _wanted in cases]
        assert choices == [wanted for _pos, _fields, wanted in cases]
    assert not caplog.records, "the engine failed, and these were not its choices"


async def test_hard_plays_the_book_openings_from_either_seat(real):
    for turn in (0, 1):
        assert await real(opening((1, 3), turn=turn)) == (Hop(7, 4, 3), Hop(5, 4, 1))
        assert await real(opening((6, 1), turn=turn)) == (Hop(12, 6, 6), Hop(7, 6, 1))


async def test_the_noise_follows_from_the_seed_and_is_greater_at_easy(real):
    async def plays(level):
        return [await real(opening((3, 1), level=level, seed=bytes([n]))) for n in range(40)]

    easy, medium = await plays("easy"), await plays("medium")
    assert easy == await plays("easy")
    best = Hop(7, 4, 3), Hop(5, 4, 1)
    assert easy.count(best) < medium.count(best)


async def test_even_easy_bears_off_in_a_race(real):
    pos = (side({0: 3, 1: 3, 2: 3, 3: 3}),) * 2
    for seed in range(10):
        question = asked(pos, "easy", bytes([seed]), phase=Phase.TO_MOVE, dice=(2, 1))
        assert [hop.to for hop in await real(question)] == [board.OFF, board.OFF]


async def test_with_or_without_the_engine_every_choice_is_legal(real, caplog):
    for seed in range(2):
        contest = Contest(seed, match_length=5, beavers=True, auto_double_cap=2)
        while not contest.state.over:
            if contest.match.decider is not None:
                question = Question.of(contest.match, "easy")
                assert plain_choice(question) in question.choices()
                if question.game.phase is not Phase.TO_ROLL:
                    assert await real(question) in question.choices()
            contest.act(contest.by_chance(eventful=0.1))
    assert not caplog.records


@pytest.mark.parametrize(
    ("manner", "complaint"),
    [
        ("dies", "ended with status 1"),
        ("floods", "ended"),
        ("says:banana", "cannot be read"),
        ('says:"take"', "the rules refuse"),
        ("says:[]", "the rules refuse"),
    ],
)
async def test_a_faulty_engine_is_ended_and_the_move_made_without_it(
    fake, new_pool, caplog, manner, complaint
):
    faulty, question = fake(manner, SAGE_SCRIPT), opening((3, 1))
    choice = await thinking.choose(new_pool(faulty, kind=SageEngine), question, patience_s=60)
    assert choice == plain_choice(question)
    assert not faulty.running
    (record,) = caplog.records
    assert complaint in record.message


async def test_it_does_not_wait_for_a_hung_engine(fake, new_pool):
    pool = new_pool(fake("hangs", SAGE_SCRIPT), kind=SageEngine)
    assert await thinking.choose(pool, asked(FAR_AHEAD, **DOUBLED), patience_s=0.2) == "pass"


async def test_a_forced_choice_starts_no_engine(fake, new_pool):
    idle = fake("dies", SAGE_SCRIPT)
    question = asked(EVEN, **ON_ROLL, cube=Cube(2, 1))
    assert await thinking.choose(new_pool(idle, kind=SageEngine), question, 60) == "roll"
    assert not idle.pids


def test_no_run_of_engine_failures_empties_its_clock():
    random, clocks = Random(1), Clocks.set(Terms(1, "speed").timing)
    for _turn in range(1000):
        clocks, now_ms = replace(clocks, running=0, read_at_ms=0, delay_ms=8000), 0
        for _decision in ("cube", "play"):
            now_ms += thinking.pace(clocks, 0, now_ms).patience_s * 1000 + random.randrange(200)
        clocks = clocks.at(now_ms)
    assert clocks.reserve_ms[0] > 1000
