from random import Random

import chess
import pytest

from games.rules.chess.actions import Play
from games.rules.chess.position import Position
from games.rules.chess.terms import Terms
from games.rules.game import Refusal
from tests.games.rules.sitting import BLACK, WHITE, Sitting
from tests.support.random_games import is_over, random_game

CASTLES = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"


@pytest.mark.parametrize("uci", ["", "e2", "E2E4", "e2e5", "a1a1", "0000", "e2e4q", "P@e4", "e7e5"])
def test_what_is_not_a_legal_move_is_refused(uci):
    with pytest.raises(Refusal):
        Sitting().do(Play(WHITE, uci))


def test_a_move_out_of_turn_is_refused():
    with pytest.raises(Refusal, match="not your turn"):
        Sitting().do(Play(BLACK, "e7e5"))


def test_deciding_leaves_the_earlier_state_as_it_was():
    game = Sitting()
    before = game.state
    game.play("e2e4")
    assert before.position.board.fen() == chess.STARTING_FEN
    assert before.moves == ()


def test_a_resent_move_succeeds_and_changes_nothing_even_after_the_end():
    game = Sitting().play("f2f3", "e7e5", "g2g4", "d8h4")
    assert game.do(Play(WHITE, "f2f3", ply=1)) == []
    assert game.do(Play(BLACK, "d8h4", ply=4)) == []


@pytest.mark.parametrize(
    "play",
    [Play(WHITE, "d2d4", 1), Play(BLACK, "e2e4", 1), *(Play(WHITE, "g1f3", n) for n in (0, -1, 5))],
)
def test_any_other_stale_ply_is_refused(play):
    with pytest.raises(Refusal, match="another position"):
        Sitting().play("e2e4", "e7e5").do(play)


@pytest.mark.parametrize(("sent", "stored"), [("e1h1", "e1g1"), ("e1a1", "e1c1"), ("e1g1", "e1g1")])
def test_standard_castling_has_two_spellings_and_one_is_stored(sent, stored):
    game = Sitting(fen=CASTLES).play(sent)
    assert game.state.moves[0].uci == stored
    assert game.do(Play(WHITE, sent, ply=1)) == []


def test_chess960_castling_is_king_takes_rook():
    game = Sitting(fen=CASTLES, chess960=True)
    with pytest.raises(Refusal):
        game.play("e1g1")
    assert game.play("e1h1").state.moves[0].san == "O-O"


def test_black_may_move_first_from_a_position():
    game = Sitting(fen=CASTLES.replace(" w ", " b ")).play("a8b8", "a1b1")
    assert [game.state.mover_of(ply) for ply in (1, 2)] == [BLACK, WHITE]


def test_a_repetition_names_its_three_plies_with_other_moves_between():
    there_and_back = ["g1f3", "g8f6", "f3g1", "f6g8", "b1c3", "b8c6", "c3b1", "c6b8"]
    game = Sitting().play("e2e3", "e7e6", *there_and_back)
    assert game.result == ("1/2-1/2", "threefold_repetition")
    assert game.state.position.occurrences(game.state.ply) == [2, 6, 10]


@pytest.mark.parametrize("seed", range(12))
def test_random_games_end_exactly_when_python_chess_says(seed):
    random = Random(seed)
    game = Sitting(chess960=seed % 2 == 1)
    board = chess.Board(game.state.terms.fen, chess960=game.state.terms.chess960)
    while not is_over(board):
        assert game.result is None
        # Going back on one's last move now and then makes repetitions likely.
        last = board.move_stack[-2] if board.ply() > 1 else chess.Move.null()
        move = chess.Move(last.to_square, last.from_square)
        if random.random() < 0.8 or not board.is_legal(move):
            move = random.choice(list(board.legal_moves))
        san = board.san_and_push(move)
        assert game.play(board.peek().uci()).state.moves[-1].san == san
    assert game.result[0] == board.result(claim_draw=True)


@pytest.mark.parametrize("seed", range(6))
def test_the_short_cuts_agree_with_python_chess_on_every_move_of_random_games(seed):
    board = random_game(Random(seed), 300, chess.Board(chess960=seed % 2 == 1))
    while board.move_stack:
        position = Position.first(Terms(board.fen(), board.chess960).board())
        is_stuck = position.verdict() in ("checkmate", "stalemate")
        assert is_stuck == (not any(board.legal_moves)), board.fen()
        for move in board.pseudo_legal_moves:
            if board.is_legal(move):
                assert position.parse(move.uci()) == move
                assert position.board.san(move) == board.san(move)
            else:
                with pytest.raises(Refusal):
                    position.parse(move.uci())
        board.pop()


@pytest.mark.parametrize("uci", ["e1g1q", "e1h1q", "e1c1k"])
def test_castling_promotes_nothing(uci):
    with pytest.raises(Refusal):
        Position.first(chess.Board(CASTLES)).parse(uci)


def test_a_pinned_pawn_does_not_prevent_stalemate():
    board = chess.Board("k7/1p6/8/1N6/8/8/7B/4K2B b - - 0 1")
    assert Position.first(board).verdict() == "stalemate"


def test_en_passant_may_not_uncover_check_through_the_captured_pawn():
    position = Position.first(chess.Board("k5b1/8/8/3pP3/8/8/K7/8 w - d6 0 2"))
    with pytest.raises(Refusal):
        position.parse("e5d6")
