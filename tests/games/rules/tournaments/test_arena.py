from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from benchmarks.simulated_events import entered
from games.rules.tournaments import arena
from games.rules.tournaments.arena import Bout
from games.rules.tournaments.sheet import Result
from tests.games.rules.tournaments.sheets import apart, changed

WIN, DRAW, LOSS = Result.WHITE_WINS, Result.DRAW, Result.BLACK_WINS


def paired(players, bouts, waiting, kept_apart=frozenset()):
    boards = arena.pair(entered(players).entrants, bouts, waiting, kept_apart)
    return [(board.white, board.black) for board in boards]


@pytest.mark.parametrize(
    ("results", "points", "on_fire"),
    [
        ([WIN, DRAW, LOSS], [2, 1, 0], False),
        ([WIN, WIN], [2, 2], True),
        ([WIN, WIN, WIN, WIN], [2, 2, 4, 4], True),
        ([WIN, WIN, DRAW, WIN], [2, 2, 2, 2], False),
        ([WIN, WIN, LOSS, WIN, WIN, WIN], [2, 2, 0, 2, 2, 4], True),
        ([WIN, None], [2], False),
    ],
)
def test_points_double_after_two_wins_until_a_game_is_not_won(results, points, on_fire):
    scores = arena.standings(entered(2).entrants, [Bout(1, 2, result, 40) for result in results])
    [score] = [score for score in scores if score.entrant.number == 1]
    assert [mark.points for mark in score.marks] == points
    assert (score.points, score.on_fire) == (sum(points), on_fire)


@pytest.mark.parametrize(("plies", "points"), [(19, 0), (20, 1), (None, 1)])
def test_a_short_draw_scores_nothing(plies, points):
    scores = arena.standings(entered(2).entrants, [Bout(1, 2, DRAW, plies)])
    assert [(score.rank, score.points) for score in scores] == [(1, points)] * 2


def test_neighbours_in_the_standings_meet_and_change_colours():
    bouts = [Bout(1, 2, WIN), Bout(3, 4, LOSS)]
    assert paired(4, bouts, {1, 2, 3, 4}) == [(4, 1), (2, 3)]


def test_two_who_just_met_wait_for_a_game_to_end_but_not_for_nobody():
    assert paired(4, [Bout(1, 2, WIN), Bout(3, 4)], {1, 2}) == []
    assert paired(4, [Bout(1, 2, WIN), Bout(3, 4, WIN)], {1, 2}) == [(2, 1)]


def test_a_pair_is_split_for_two_at_the_bottom_who_cannot_meet():
    assert sorted(map(sorted, paired(4, [], {1, 2, 3, 4}, apart((3, 4))))) == [[1, 3], [2, 4]]
    assert paired(2, [], {1, 2}, apart((1, 2))) == []


def test_nobody_playing_or_withdrawn_is_paired():
    entrants = changed(entered(4), 3, withdrawn=True).entrants
    assert arena.pair(entrants, [Bout(1, 2)], {1, 2, 3, 4}) == []


@pytest.mark.parametrize("players", [2, 3, 4, 5, 9, 30, 200])
def test_in_a_simulated_arena_everyone_plays_with_both_colours(players):
    random, entrants = Random(players), entered(players).entrants
    kept_apart = apart(*(random.sample(range(1, players + 1), 2) for _ in range(players // 9)))
    bouts, last = [], {}
    for _ in range(40):
        busy = {player for b in bouts if not b.result for player in (b.white, b.black)}
        for board in arena.pair(entrants, bouts, set(range(1, players + 1)) - busy, kept_apart):
            both = {board.white, board.black}
            assert not both & busy
            assert both not in kept_apart
            assert players == 2 or last.get(board.white) != both or last.get(board.black) != both
            busy |= both
            last |= dict.fromkeys(both, both)
            bouts.append(Bout(board.white, board.black))
        bouts = [
            b if b.result else replace(b, result=random.choice([WIN, DRAW, LOSS, None, None]))
            for b in bouts
        ]
    whites, blacks = Counter(b.white for b in bouts), Counter(b.black for b in bouts)
    for player in range(1, players + 1):
        assert whites[player] + blacks[player] >= 8
        assert abs(whites[player] - blacks[player]) <= 3
