"""The model-written rule cases, each played through the protocol."""

import json
from pathlib import Path

import chess
import pytest

from tests.support.client import play, start_game

CASES = json.loads(Path(__file__).with_name("cases.json").read_text())


def board_fen(packet):
    board = chess.BaseBoard.empty()
    for square, piece in enumerate(packet["board"]["pieces"]):
        if piece:
            assert piece["x"] + 8 * piece["y"] == square
            kind = chess.PIECE_NAMES.index(piece["type"].lower())
            board.set_piece_at(square, chess.Piece(kind, piece["color"] == "WHITE"))
    return board.board_fen()


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
async def test_case(site, case):
    white, black = await site.extended(), await site.extended()
    variant = "CHESS960" if case.get("chess960") else "STANDARD"
    await start_game(white, black, initialFen=case["fen"], variant=variant, maxSecondsPerMove=600)
    players = [white, black] if " w " in case["fen"] else [black, white]
    await play(*players, *case["moves"])
    mover = players[len(case["moves"]) % 2]
    expected = case["expect"]

    if "flag" in case:
        assert mover is {"white": white, "black": black}[case["flag"]]
        await site.pass_time(600)
    if "result" in expected:
        ended = await mover.expect("GameEndedS2C")
        assert {"result": ended["result"], "reason": ended["reason"]} == expected
    if "illegal" in expected:
        assert (await mover.try_move(expected["illegal"]))["error"]
    assert await mover.drain() == []

    if "only_legal_moves" in case:
        listed = []
        for square in chess.SQUARES:
            await mover.send("RequestMovesC2S", x=square % 8, y=square // 8)
            listed += [move["uci"] for move in await mover.expect("MovesS2C")]
        assert sorted(listed) == case["only_legal_moves"]
    if "final_board" in case:
        classic = await site.classic(token=mover.token)
        assert board_fen(await classic.until("BoardS2C")) == case["final_board"]
