import chess
import msgspec
import pytest

from games.protocols.chess.boards import describe_board, describe_move


def described(fen, uci, chess960=False):
    board = chess.Board(fen, chess960=chess960)
    return msgspec.to_builtins(describe_move(board, board.parse_uci(uci), uci))


def at(square):
    return {"x": "abcdefgh".index(square[0]), "y": int(square[1]) - 1}


def piece(kind, color, symbol, square):
    return {"type": kind, "color": color, "symbol": symbol, **at(square)}


def move(kind, source, target, uci=None, **further):
    return {
        "type": kind,
        "sourcePos": at(source),
        "targetPos": at(target),
        "uci": uci or source + target,
        **further,
    }


def test_a_board_is_64_squares_from_a1():
    board = msgspec.to_builtins(describe_board(chess.Board()))
    assert (board["maxX"], board["maxY"], len(board["pieces"])) == (7, 7, 64)
    assert board["pieces"][1] == piece("Knight", "WHITE", "♘", "b1")
    assert board["pieces"][59] == piece("Queen", "BLACK", "♛", "d8")
    assert board["pieces"][16:48] == [None] * 32


def test_a_capture_names_the_piece_and_en_passant_its_own_square():
    fen = "4k3/8/5r2/3pP3/8/8/8/4K3 w - d6 0 1"
    assert described(fen, "e5e6") == move("NormalMove", "e5", "e6")
    rook, pawn = piece("Rook", "BLACK", "♜", "f6"), piece("Pawn", "BLACK", "♟", "d5")
    assert described(fen, "e5f6") == move("CaptureMove", "e5", "f6", captured=rook)
    assert described(fen, "e5d6") == move("EnPassantMove", "e5", "d6", captured=pawn)


@pytest.mark.parametrize(
    ("target", "captured"), [("a8", None), ("b8", piece("Rook", "BLACK", "♜", "b8"))]
)
def test_a_promotion_names_the_new_piece(target, captured):
    uci, knight = f"a7{target}n", piece("Knight", "WHITE", "♘", target)
    assert described("1r2k3/P7/8/8/8/8/8/4K3 w - - 0 1", uci) == move(
        "PromotionMove", "a7", target, uci, captured=captured, replacement=knight
    )


@pytest.mark.parametrize(
    ("fen", "uci", "king", "rook"),
    [
        ("4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1", "e1g1", ("e1", "g1"), ("h1", "f1")),
        ("4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1", "e1c1", ("e1", "c1"), ("a1", "d1")),
        ("4k3/8/8/8/8/8/8/1RK5 w B - 0 1", "c1b1", ("c1", "c1"), ("b1", "d1")),
    ],
)
def test_castling_gives_where_king_and_rook_land(fen, uci, king, rook):
    assert described(fen, uci, chess960=" B " in fen) == move(
        "CastlingMove",
        *king,
        uci,
        other=piece("Rook", "WHITE", "♖", rook[0]),
        otherMove=move("NormalMove", *rook),
    )
