import io
from datetime import UTC, datetime, timedelta, timezone

import chess
import chess.pgn
import pytest

from games.rules.chess import actions, decide, pgn
from games.rules.chess.state import ChessState
from games.rules.chess.terms import Terms, TimeControl
from games.rules.game import Abort, Adjudicate, Expire

NOON = datetime(2026, 3, 7, 12, tzinfo=UTC)
BLITZ = Terms(clock=TimeControl(180, 2))


def played(terms, moves=""):
    """Each move takes ten seconds."""
    state = ChessState.begin(terms, 0)
    for ply, uci in enumerate(moves.split(), 1):
        _events, state = decide(state, actions.Play(state.turn, uci), ply * 10_000)
    return state


def export(state, white="Ann", started_at=NOON):
    tags = {"Event": "Casual game", "Site": "here", "White": white, "Black": "Bob"}
    tags |= pgn.played_tags(state.terms, state.ending, started_at)
    return pgn.export(tags, state.terms.fen, state.moves, state.ending)


def read(state, **tags):
    game = chess.pgn.read_game(io.StringIO(export(state, **tags)))
    assert not game.errors
    return game


def test_a_game_has_its_tags_in_order_and_a_clock_for_each_move():
    assert export(played(BLITZ, "f2f3 e7e5 g2g4 d8h4")) == (
        '[Event "Casual game"]\n[Site "here"]\n[Date "2026.03.07"]\n[Round "-"]\n'
        '[White "Ann"]\n[Black "Bob"]\n[Result "0-1"]\n[UTCDate "2026.03.07"]\n'
        '[UTCTime "12:00:00"]\n[TimeControl "180+2"]\n[Termination "normal"]\n\n'
        "1. f3 { [%clk 0:03:00] } 1... e5 { [%clk 0:03:00] } 2. g4 { [%clk 0:02:52] }\n"
        "2... Qh4# { [%clk 0:02:52] } 0-1\n\n"
    )


@pytest.mark.parametrize(("terms", "tag"), [(Terms(), "-"), (Terms(seconds_per_move=30), "1/30")])
def test_a_game_without_a_clock_has_no_clock_times(terms, tag):
    state = played(terms, "e2e4 e7e5")
    assert read(state).headers["TimeControl"] == tag
    assert "%clk" not in export(state)


def test_a_live_game_is_unterminated():
    headers = read(played(BLITZ, "e2e4")).headers
    assert (headers["Result"], headers["Termination"]) == ("*", "unterminated")


@pytest.mark.parametrize(
    ("action", "result", "termination"),
    [
        (Expire(), "0-1", "time forfeit"),
        (actions.Resign(1), "1-0", "normal"),
        (Abort(), "*", "abandoned"),
        (Adjudicate(None), "1/2-1/2", "adjudication"),
    ],
)
def test_each_ending_has_its_result_and_termination(action, result, termination):
    _events, state = decide(played(BLITZ, "e2e4 e7e5"), action, 10**6)
    headers = read(state).headers
    assert (headers["Result"], headers["Termination"]) == (result, termination)


def test_a_flag_against_a_bare_king_is_a_draw():
    terms = Terms("4k3/8/8/8/8/8/8/Q3K3 w - - 0 1", from_position=True, clock=BLITZ.clock)
    _events, state = decide(played(terms, "a1a2 e8e7"), Expire(), 10**6)
    assert read(state).headers["Result"] == "1/2-1/2"


def test_a_game_from_a_position_may_start_with_black():
    fen = "4k3/p7/8/8/8/8/P7/4K3 b - - 0 31"
    state = played(Terms(fen, from_position=True), "a7a5 a2a4")
    assert read(state).headers["FEN"] == fen
    assert export(state).endswith("\n31... a5 32. a4 *\n\n")


def test_chess960_castling_survives_the_round_trip():
    fen = "1k6/p7/8/8/8/8/P7/RK6 w Q - 0 1"
    state = played(Terms(fen, chess960=True, from_position=True), "b1a1")
    assert "1. O-O-O" in export(state)
    assert read(state).end().board().board_fen() == "1k6/p7/8/8/8/8/P7/2KR4"


def test_chess960_is_named_even_from_the_usual_position():
    headers = read(played(Terms(chess960=True))).headers
    assert (headers["Variant"], headers["FEN"]) == ("Chess960", chess.STARTING_FEN)


def test_a_name_cannot_break_out_of_its_tag():
    name = 'Ann"] [Result "1-0\\'
    headers = read(played(BLITZ), white=name).headers
    assert (headers["White"], headers["Result"]) == (name, "*")


def test_the_date_is_in_utc():
    evening = datetime(2026, 3, 7, 22, tzinfo=timezone(timedelta(hours=-5)))
    assert read(played(BLITZ), started_at=evening).headers["Date"] == "2026.03.08"
