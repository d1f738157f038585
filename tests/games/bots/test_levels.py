from math import inf
from random import Random

import chess
import pytest

from benchmarks.levels import play_game
from games.bots.chess import judgement, levels
from games.bots.chess.levels import LEVELS, accepts_draw, choose_move
from games.bots.chess.pace import Pace, pace
from games.bots.chess.uci import Search
from games.rules.chess.actions import Play
from games.rules.chess.referee import decide
from games.rules.chess.state import ChessState
from games.rules.chess.terms import Terms, TimeControl

AT_LEISURE = Pace(share_s=60, patience_s=60)
HARD = LEVELS["hard"]


def after(ucis, **terms):
    state = ChessState.begin(Terms(**terms), 0)
    for uci in ucis.split():
        _events, state = decide(state, Play(state.turn, uci), 0)
    return state


@pytest.fixture
def by_depth_alone(monkeypatch):
    """So that the machine's load does not change the moves."""
    full = levels.Level(depth=6, think_s=30)
    monkeypatch.setattr(levels, "FULL_STRENGTH", full)
    monkeypatch.setitem(LEVELS, "hard", full._replace(depth=4))
    for name in ("easy", "medium"):
        monkeypatch.setitem(LEVELS, name, LEVELS[name]._replace(think_s=30))


# With real engines


@pytest.mark.parametrize(("winner", "loser"), [("novice", "easy"), ("medium", "easy")])
async def test_easy_loses(real_pool, by_depth_alone, monkeypatch, winner, loser):
    monkeypatch.setattr(levels, "FULL_STRENGTH", levels.Level(depth=3, think_s=30))
    games = [
        await play_game(real_pool, (winner, loser), Terms(), AT_LEISURE, Random(seed))
        for seed in range(3)
    ]
    winners = [game.ending.winner for game in games]
    assert winners.count(0) > winners.count(1)


@pytest.mark.parametrize(
    "fen", ["8/8/8/4k3/8/8/8/3QK3 w - - 0 1", "8/8/8/4k3/8/8/8/R3K3 w - - 0 1"]
)
async def test_medium_mates_a_bare_king(real_pool, by_depth_alone, fen):
    terms = Terms(fen, from_position=True)
    game = await play_game(real_pool, ("medium", "novice"), terms, AT_LEISURE, Random(1))
    assert (game.ending.reason, game.ending.winner) == ("checkmate", 0)


@pytest.mark.parametrize(
    ("fen", "ucis", "best"),
    [
        ("1r3kr1/ppp2ppp/8/8/8/2n5/PPP2PPP/1R3KR1 w GBgb - 0 1", "", "b2c3"),
        ("1r3kr1/ppp2ppp/8/8/8/7n/PPP2PPP/1R3KR1 w GBgb - 0 1", "f1b1 f8g8", "g2h3"),
        ("1r3kr1/ppp2ppp/8/8/7N/8/PPP2PPP/1R3KR1 w GBgb - 0 1", "h4g6", "f7g6 h7g6"),
    ],
    ids=["with rights", "after castling", "as black"],
)
async def test_every_engine_plays_chess960(real_pool, fen, ucis, best):
    board = judgement.recent_board(after(ucis, fen=fen, chess960=True))
    advice = await real_pool.ask(Search(board, 4), think_s=30, patience_s=60)
    assert advice.move.uci() in best.split()


@pytest.mark.parametrize(
    ("fen", "accepted"),
    [
        (chess.STARTING_FEN, False),
        ("4k3/pppp4/8/8/8/8/PPPP4/3QK3 w - - 0 9", True),
        ("3qk3/pppp4/8/8/8/8/PPPP4/4K3 w - - 0 50", False),
        ("3Qk3/pppp1ppp/8/8/8/8/PPPP1PPP/4K3 b - - 0 9", False),  # it is about to take back
        ("8/4k3/8/p1p1p1p1/P1P1P1P1/8/4K3/8 w - - 0 50", True),
    ],
)
async def test_black_accepts_a_draw_when_losing_or_long_level(
    real_pool, monkeypatch, fen, accepted
):
    monkeypatch.setattr(levels, "DRAW_SEARCH", levels.Level(depth=4, think_s=30))
    assert await accepts_draw(real_pool, chess.Board(fen), chess.BLACK, AT_LEISURE) is accepted


# With fakes, or none

ROOK_UP = "7k/8/8/8/8/8/8/R3K3 w - - 0 1"


@pytest.mark.parametrize(
    ("fen", "ucis", "drawing"),
    [
        ("7k/8/8/8/8/8/8/R3K3 b - - 0 1", "h8g8 a1a2 g8h8 a2a1 h8g8 a1a2 g8h8", "a2a1"),
        (ROOK_UP, "a1a2 h8g8 a2a1 g8h8 a1a2 h8g8", "a2a1"),
        ("7k/8/8/8/8/8/8/1Q2K3 w - - 0 1", "", "b1g6"),
    ],
    ids=["threefold", "threefold by the reply", "stalemate"],
)
async def test_it_does_not_draw_a_won_game_on_advice(fake, new_pool, fen, ucis, drawing):
    board = judgement.recent_board(after(ucis, fen=fen))
    engines = new_pool(fake(f"says:bestmove {drawing}"))
    move = await choose_move(engines, board, HARD, AT_LEISURE, Random(1))
    assert move.uci() != drawing
    assert board.is_legal(move)


async def test_it_repeats_when_losing(fake, new_pool):
    board = judgement.recent_board(after("a1a2 h8g8 a2a1 g8h8 a1a2 h8g8 a2a1", fen=ROOK_UP))
    engines = new_pool(fake("says:bestmove g8h8"))
    assert (await choose_move(engines, board, HARD, AT_LEISURE, Random(1))).uci() == "g8h8"


@pytest.mark.parametrize(
    ("fen", "best"),
    [
        ("6k1/5ppp/8/8/8/7r/6P1/R3K3 w - - 0 1", "a1a8"),
        ("6k1/5pp1/7p/8/8/7r/6P1/R3K3 w - - 0 1", "g2h3"),
    ],
    ids=["mate", "capture"],
)
async def test_with_no_working_engine_it_plays_the_obvious(fake, new_pool, fen, best):
    engines = new_pool(fake("dies"))
    assert (await choose_move(engines, chess.Board(fen), HARD, AT_LEISURE, Random(1))).uci() == best


async def test_its_first_move_varies(fake, new_pool):
    engines, random = new_pool(fake("sound")), Random(1)
    moves = {await choose_move(engines, chess.Board(), HARD, AT_LEISURE, random) for _ in range(20)}
    assert {move.uci() for move in moves} == {"e2e4", "d2d4", "c2c4", "g1f3"}


@pytest.mark.parametrize("chess960", [False, True])
def test_the_recent_board_is_the_games_own(chess960):
    random = Random(5)
    for _game in range(5):
        state = after("", fen="r3k2r/8/8/8/8/8/P6p/R3K2R w KQkq - 0 1", chess960=chess960)
        whole = state.terms.board()
        while not state.ending:
            board = judgement.recent_board(state)
            assert board.fen() == whole.fen()
            assert board.is_repetition(2) >= whole.is_repetition(2)
            move = random.choice([*whole.legal_moves, *list(whole.generate_castling_moves()) * 9])
            whole.push(move)
            _events, state = decide(state, Play(state.turn, move.uci()), 0)


# Time


@pytest.mark.parametrize(
    "terms",
    [
        {"clock": TimeControl(15, 0)},
        {"clock": TimeControl(15, 180)},
        {"clock": TimeControl(10_800, 0)},
        {"clock": TimeControl(600, 30), "seconds_per_move": 5},
        {"seconds_per_move": 5},
    ],
    ids=str,
)
def test_waiting_out_its_patience_on_every_move_loses_no_game_on_time(terms):
    state, now_ms, random = after("", **terms), 0, Random(2)
    while state.ply < 200:
        waited_ms = round(pace(state, now_ms).patience_s * 1000) + 10
        assert waited_ms < (state.move_limit_ms or inf)
        assert state.clock_ms(state.turn, now_ms + waited_ms) != 0
        now_ms += waited_ms
        move = random.choice(list(state.position.board.legal_moves))
        _events, state = decide(state, Play(state.turn, move.uci()), now_ms)
