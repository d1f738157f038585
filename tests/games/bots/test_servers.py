"""The computer under the real commands."""

import signal
from pathlib import Path

import chess
import psutil
import pytest

from chesssite import environment
from games.bots.chess import programs
from tests.games.bots.engines import is_running
from tests.games.bots.test_computer import ROOKS, challenge, reply_to
from tests.support.client import Client, log_in
from tests.support.server import COMMANDS, Server
from tests.support.waiting import eventually


def helpful_move(board):
    """One that allows a mate if any does, or else exposes the king."""

    def helpfulness(move):
        board.push(move)
        mated = any(board.san(reply).endswith("#") for reply in board.legal_moves)
        board.pop()
        walks = board.piece_type_at(move.from_square) == chess.KING
        return mated, move.uci() in ("f2f3", "g2g4"), walks, move.to_square

    return max(board.legal_moves, key=helpfulness)


@pytest.mark.parametrize("command", COMMANDS)
async def test_a_classic_client_plays_a_whole_game(tmp_path, command):
    with Server(tmp_path, command) as server:
        human = await (await Client.connect(server.socket_url)).login()
        await human.send("CreateGameC2S", cpuOpponent=True, ownColor="WHITE", difficulty="HARD")
        assert (await human.expect("CreateGameResultS2C"))["error"] is None
        await human.expect("StartGameS2C")
        assert (await human.expect("GameS2C"))["blackPlayer"] is None
        await human.expect("BoardS2C")

        board = chess.Board()
        while not (board.is_game_over() or board.is_repetition(3)):
            if board.turn == chess.WHITE:
                assert (await human.try_move(helpful_move(board).uci()))["error"] is None
            board.push_uci((await human.until("MoveS2C", timeout=40))["uci"])
            await human.expect("BoardS2C")
        ended = await human.expect("GameEndedS2C")
        assert (ended["mateKind"], ended["result"]) == ("CHECKMATE", "0-1")
        await human.close()


@pytest.mark.parametrize(
    ("command", "how"),
    [("runserver", signal.SIGKILL), ("runserver", signal.SIGTERM), ("serve", signal.SIGTERM)],
)
async def test_a_restart_on_its_turn_leaves_no_engine_and_loses_no_game(
    tmp_path, fake, command, how
):
    hung, sound = fake("hangs"), fake("sound")
    with Server(tmp_path, command, CHESSSITE_ENGINE=hung.setting) as server:
        human = await log_in(server)
        await challenge(human, initialFen=ROOKS)
        await human.try_move("a2a3")
        await eventually(lambda: hung.heard("go"))
        children = psutil.Process(server.process.pid).children(recursive=True)
        assert hung.pids[0] in [child.pid for child in children]
        server.stop(how)
        await eventually(
            lambda: not any(is_running(child.pid) for child in children), patience_s=10
        )

        server.environment["CHESSSITE_ENGINE"] = sound.setting
        server.start()
        await eventually(lambda: sound.heard("go"))  # with nobody connected
        human = await (await Client.connect(server.socket_url)).login(
            token=human.token, extended=True
        )
        moves = (await human.until("GameS2C"))["moves"]
        if len(moves) == 1:
            moves.append((await human.until("MoveS2C"))["uci"])
        assert moves == ["a2a3", "a7a5"]
        await human.close()


async def test_a_program_that_is_no_engine_is_named_in_the_log_and_passed_over(tmp_path, fake):
    with Server(tmp_path, CHESSSITE_ENGINE=fake("not-uci").setting) as server:
        human = await log_in(server)
        await challenge(human, initialFen=ROOKS)
        await reply_to(human, "a2a3")
        await eventually(lambda: "CHESSSITE_ENGINE did not start as a UCI engine" in server.log)
        await human.close()


@pytest.mark.parametrize("value", ["no-such-engine --fast", "/etc", '"unclosed'])
def test_a_setting_that_names_no_program_is_refused_in_one_line(tmp_path, value):
    refused = Server(tmp_path).manage("runserver", CHESSSITE_ENGINE=value)
    assert refused.returncode != 0
    (line,) = refused.stderr.splitlines()
    assert "CHESSSITE_ENGINE" in line


def test_the_setting_takes_a_path_with_spaces_or_a_command_with_arguments(tmp_path):
    path = tmp_path / "my engine"
    path.touch(0o755)
    assert environment.command(str(path)) == [str(path)]
    assert environment.command(f"'{path}' --net big") == [str(path), "--net", "big"]


def test_engines_are_found_with_nothing_on_the_path(monkeypatch):
    monkeypatch.setenv("PATH", "")
    if not (programs.SUNFISH.exists() and Path("/usr/games/stockfish").exists()):
        pytest.skip("needs sunfish, from make install, and Debian's stockfish")
    names = [program.name for program in programs.available(["/opt/engine"])]
    assert names == ["CHESSSITE_ENGINE", "Stockfish", "sunfish"]
