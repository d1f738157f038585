import pytest

from games.rules.chess import pgn, pgn_reader
from games.rules.chess.events import result_text
from games.rules.chess.terms import TimeControl
from games.rules.game import Refusal

TAGS = '[Event "Club night"]\n[White "Ann"]\n[Black "Bob"]\n[Result "1-0"]\n\n'
MOVES = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n"
SANS = "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#"
SHUFFLE = "Nf3 Nf6 Ng1 Ng8 "


def read(text):
    return list(pgn_reader.read(text))


def sans(game):
    return " ".join(moved.san for moved in game.moves)


@pytest.mark.parametrize(
    "text",
    [
        pytest.param((TAGS + MOVES + "\n").replace("\n", "\r\n"), id="CRLF"),
        pytest.param((TAGS + MOVES).replace("\n", "\r"), id="CR"),
        pytest.param("\ufeff" + TAGS + MOVES, id="BOM"),
        pytest.param(TAGS + MOVES.replace(" ", "\n"), id="wrapped"),
        pytest.param((TAGS + MOVES.replace(" ", "\n")).replace("\n", "\n\n\n"), id="blank lines"),
        pytest.param((TAGS + MOVES).replace("\n", " "), id="one line"),
        pytest.param(TAGS + "1.e4 e5 2.Bf1-c4 Nc6 3.Qh5 3...Nf6?? 4.Qf7++ 1\u20130", id="typed"),
        pytest.param(
            TAGS + "{First} 1. e4 $1 {a (\n\nb} e5 (1... c5 (1... -- {)} *) 2. Nf3 N) ; 1-0\n"
            "%private\n2. Bc4 Nc6 3. Qh5 Nf6 +- 4. Qxf7# 1-0 {Last}\n",
            id="annotated",
        ),
    ],
)
def test_the_layout_of_a_file_does_not_change_its_games(text):
    first, second = read(text * 2)
    assert first == second
    assert (sans(first), first.tags["Event"]) == (SANS, "Club night")
    assert (first.ending.reason, first.ending.winner) == ("checkmate", 0)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "There is no game"),
        ("{Only a comment}", "There is no game"),
        ("Dear Ann, I played e4 today.", "Game 1, line 1: 'Dear' is not PGN"),
        ("*", "neither tags nor moves"),
        (TAGS + MOVES + "\nThanks", "Game 2, line 8: 'Thanks' is not PGN"),
        (TAGS + MOVES + TAGS + "1. e4 e5\n2. Ke3 1-0", "Game 2, line 13: 2. Ke3 is not legal"),
        ("1. e4 e5 2. Sf3 Sc6 *", "'Sf3' is not PGN"),
        ("1. Nf3 a6 2. d3 a5 3. Nd2 *", "3. Nd2 could be either"),
        ("1. e4 -- 2. d4 *", "-- is a null move"),
        ("1. e4 e5 3. Nf3 Nc6 *", "move 3 stands where move 2 is due"),
        ("1. e4 e5 1-0 2. Nf3 Nc6", "move 2 stands where move 1 is due"),
        (TAGS + "1. e4 e5 2. Bc4", "line 6: the game looks cut off"),
        (TAGS + "1. e4 e5\n\n" + TAGS + MOVES, "Game 1, line 6: the game looks cut off"),
        ("1. e4 e5 2.", "line 1: the game looks cut off: no move follows '2.'"),
        ("1. e4\n1... {Best} $1", "line 2: the game looks cut off"),
        ("1. e4\n{ threat 1... e5 { good } 1-0", "line 2: the comment '{ threat 1... e5 { g' is"),
        (TAGS, "looks cut off"),
        (TAGS + TAGS + MOVES, "line 6: there is a second Event tag"),
        (TAGS + "1. e4 (1. d4\ne5 1-0", "line 6: this ( opens a variation that never closes"),
        (TAGS + "1. e4 ) e5 1-0", "closes no variation"),
        (TAGS + "1. e4 {oops e5 1-0", "comment that never closes"),
        (TAGS + "1. e4 {oops 1-0\n" + TAGS + "1. e4 {} e5 1-0", "runs into the next game"),
        (TAGS + "1. e4 0-1", "says 1-0, but the moves end with 0-1"),
        ("[White Ann]\n1. e4 *", "is not a tag"),
        ('[White "A\0"] *', "control character"),
        (f'[White "{"A" * 256}"] *', "at most 255 characters"),
        ("".join(f'[T{n} ""]' for n in range(101)), "at most 100 tags"),
        ('\n[Variant "Atomic"]\n1. e4 *', "line 2: only chess and Chess960 can be imported"),
        ('[FEN "hello"] *', "the FEN cannot be read"),
        ('[FEN "8/8/8/8/8/8/8/K7 w - - 0 1"] *', "not a legal position"),
        ('[FEN "k7/8/8/8/8/8/8/KR6 w - - 0 99999"] *', "more moves than any game"),
        (SHUFFLE * 501, "at most 1000 moves"),
    ],
    ids=lambda value: value[-30:],
)
def test_what_is_not_a_whole_game_is_refused_with_its_cause(text, message):
    with pytest.raises(Refusal) as refusal:
        read(text)
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "plies", "result", "reason"),
    [
        ("e4 e5 Nf3", 3, "*", "imported"),
        ("1. f3 e5 2. g4 Qh4", 4, "0-1", "checkmate"),
        ("1. f3 e5 2. g4 Qh4 1-0", 4, "1-0", "imported"),
        ("1. e4 0-1", 1, "0-1", "imported"),
        ('[Result "*"] *', 0, "*", "imported"),
        (SHUFFLE * 2 + "½-½", 8, "1/2-1/2", "threefold_repetition"),
        (SHUFFLE * 6 + "e4 e5 1-0", 26, "1-0", "imported"),
    ],
)
def test_the_result_is_the_texts_and_the_reason_the_boards(text, plies, result, reason):
    (game,) = read(text)
    assert (len(game.moves), result_text(game.ending)) == (plies, result)
    assert game.ending.reason == reason


@pytest.mark.parametrize("written", [r"Ann's \"Big\" night", 'Ann\'s "Big" night'])
def test_quotes_in_a_tag_are_read_whether_escaped_or_not(written):
    assert read(f'[Event "{written}"] *')[0].tags == {"Event": 'Ann\'s "Big" night'}


def test_a_game_from_a_position_may_be_numbered_from_anywhere():
    (game,) = read('[FEN "4k3/p7/8/8/8/8/P7/4K3 b KQkq - 0 1"] 31... a5 32. a4 *')
    assert (sans(game), game.terms.from_position) == ("a5 a4", True)


@pytest.mark.parametrize("variant", ["Chess960", "fischerandom"])
def test_chess960_castling_is_king_takes_rook(variant):
    (game,) = read(f'[Variant "{variant}"] [FEN "1k6/p7/8/8/8/8/P7/RK6 w Q - 0 1"] 1. 0-0-0 *')
    assert (game.terms.chess960, game.moves[0].uci) == (True, "b1a1")


def test_clock_times_come_from_the_main_line():
    timed, untimed = read(
        '[TimeControl "180+2"] 1. e4 {[%clk 0:02:59.5]} (1. d4 {[%clk 0:00:01]}) *'
        '[TimeControl "180+2"] 1. e4 *'
    )
    assert (timed.moves[0].clock_ms, timed.terms.clock) == (179_500, TimeControl(180, 2))
    assert (untimed.terms.clock, untimed.time_control) == (None, TimeControl(180, 2))


def test_what_is_exported_reads_back_the_same():
    tags = pgn.ROSTER | {"Event": 'Ann\'s "Big" night', "White": 'a"] [b \\', "Result": "1-0"}
    (game,) = read(MOVES.replace("e5", "e5 {[%clk 1:02:03]}"))
    (again,) = read(pgn.export(tags, game.terms.fen, game.moves, game.ending))
    assert (again.tags, again.moves, again.ending) == (tags, game.moves, game.ending)
