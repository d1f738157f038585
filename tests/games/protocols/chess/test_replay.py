"""Whole games over real sockets. `pytest --pgn FILE` replays that file's games instead."""

import asyncio
import io
from pathlib import Path
from random import Random

import chess.pgn
import httpx
import pytest

from tests.support.client import Client, play, start_game
from tests.support.random_games import is_over, random_game
from tests.support.server import COMMANDS, Server


@pytest.fixture
def games(request):
    if path := request.config.getoption("--pgn"):
        with Path(path).open(encoding="utf-8-sig") as file:
            return [game.end().board() for game in iter(lambda: chess.pgn.read_game(file), None)]
    random = Random(11)
    starts = [chess.Board.from_chess960_pos(n * 97) if n % 3 else None for n in range(10)]
    return [random_game(random, 200, start) for start in starts]


async def replay(server, board):
    white, black = [
        await (await Client.connect(server.socket_url)).login(extended=extended)
        for extended in (True, False)
    ]
    position = board.root()
    terms = {"variant": "CHESS960", "initialFen": position.fen()} if board.chess960 else {}
    await start_game(white, black, clock={"initial": 600, "increment": 1}, **terms)
    for move in board.move_stack:
        players = (white, black) if position.turn else (black, white)
        assert (await play(*players, move.uci()))["san"] == position.san_and_push(move)
        await asyncio.sleep(0.01)  # within the limit on messages
    if not is_over(board):
        await black.send("ResignC2S")
    result = board.result(claim_draw=True) if is_over(board) else "1-0"
    assert (await white.expect("GameEndedS2C"))["result"] == result
    return white.game_id


@pytest.mark.parametrize("command", COMMANDS)
async def test_games_are_replayed_and_exported_move_for_move(tmp_path, command, games):
    with Server(tmp_path, command) as server:
        ids = await asyncio.gather(*(replay(server, board) for board in games))
        async with httpx.AsyncClient(base_url=server.url, trust_env=False) as http:
            for game_id, board in zip(ids, games, strict=True):
                pgn = (await http.get(f"/games/{game_id}.pgn")).text
                assert (
                    list(chess.pgn.read_game(io.StringIO(pgn)).mainline_moves()) == board.move_stack
                )
