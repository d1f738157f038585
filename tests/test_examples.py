"""The example clients on the real server. Every frame, either way, must fit the schemas."""

import io
import json
from concurrent.futures import ThreadPoolExecutor

import chess.pgn
import pytest
from websockets.sync.client import ClientConnection

from examples import backgammon_client, chess_client
from games.rules.backgammon import verifier
from tests.support import schemas
from tests.support.server import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("examples")) as server:
        yield server


@pytest.fixture
def traffic(monkeypatch):
    frames = []
    send, recv = ClientConnection.send, ClientConnection.recv

    def sending(socket, text):
        frames.append(("client", text))
        send(socket, text)

    def receiving(socket):
        frames.append(("server", text := recv(socket, timeout=30)))
        return text

    monkeypatch.setattr(ClientConnection, "send", sending)
    monkeypatch.setattr(ClientConnection, "recv", receiving)
    monkeypatch.setenv("no_proxy", "*")
    return frames


def test_the_chess_client_plays_the_computer(server, traffic, monkeypatch, capsys):
    monkeypatch.setitem(chess_client.CLOCK, "initial", 15)  # which makes the computer quick
    chess_client.main([server.socket_url, "--computer"])
    game = chess.pgn.read_game(io.StringIO(capsys.readouterr().out))
    assert not game.errors
    assert game.end().ply() >= 4
    assert game.headers["Result"] != "*"
    assert {"MoveC2S", "GameEndedS2C"} <= {schemas.check("chess", *frame) for frame in traffic}


def test_two_backgammon_clients_play_each_other(server, traffic, monkeypatch):
    printed = []
    monkeypatch.setattr(backgammon_client, "print", printed.append, raising=False)
    with ThreadPoolExecutor() as pool:
        list(pool.map(backgammon_client.main, [[server.gammon_url]] * 2))
    first, second = printed
    assert first == second
    assert json.loads(first)["result"]["reason"] == "score"
    assert verifier.verify(verifier.read(first.encode())).complete
    assert {"action", "record"} <= {schemas.check("backgammon", *frame) for frame in traffic}
