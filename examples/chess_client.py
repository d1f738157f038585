"""Plays one game of chess as a guest, with random moves, and prints it.

    pip install chess websockets
    python chess_client.py ws://127.0.0.1:8000/ws/chess/ --computer

Without --computer it waits in the lobby, for a person or a second copy of itself.
"""

import argparse
import json
import random
import time
from typing import Any

import chess
from websockets.sync.client import ClientConnection, connect

CLOCK = {"initial": 180, "increment": 0}
PAUSE_S = 0.03  # a socket may send 40 messages a second


def play(socket: ClientConnection, *, computer: bool) -> str:
    """Returns the moves and the result."""

    def send(packet_type: str, **data: Any) -> None:
        socket.send(json.dumps({"type": packet_type, "data": data}))

    name = f"Random{random.randrange(1_000_000)}"
    board, color = chess.Board(), chess.WHITE
    send("LoginC2S", username=name, extended=True)

    for frame in socket:
        packet = json.loads(frame)
        match packet["type"], packet["data"]:
            case "MoveResultS2C", _:
                continue  # refused only if the game has just ended, which is announced next
            case (_, {"error": str(error)}) | ("ErrorS2C", {"message": error}):
                raise SystemExit(error)
            case "LoginResultS2C", _ if computer:
                send("CreateGameC2S", cpuOpponent=True, difficulty="HARD", clock=CLOCK)
            case "LoginResultS2C", _:
                send("SeekC2S", clock=CLOCK)
            case "GameS2C", game:  # the whole state, which replaces what we knew
                color = bool(game["whitePlayer"]) and game["whitePlayer"]["username"] == name
                board = chess.Board(game["initialFen"])
                for uci in game["moves"]:
                    board.push_uci(uci)
            case "MoveS2C", moved:  # our own moves come back too
                board.push_uci(moved["uci"])
            case "GameEndedS2C", end:
                moves = board.root().variation_san(board.move_stack)
                return f"{moves} {{{end['reason']}}} {end['result']}"

        our_turn = packet["type"] in ("GameS2C", "MoveS2C") and board.turn == color
        if our_turn and (legal := list(board.legal_moves)):
            time.sleep(PAUSE_S)
            send("MoveC2S", uci=random.choice(legal).uci(), ply=len(board.move_stack) + 1)

    raise SystemExit(f"The server closed the socket: {socket.close_reason}")


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description="Plays one game of chess, with random moves.")
    parser.add_argument("url", help="such as ws://127.0.0.1:8000/ws/chess/")
    parser.add_argument("--computer", action="store_true", help="play the site's computer")
    options = parser.parse_args(arguments)
    with connect(options.url) as socket:
        print(play(socket, computer=options.computer))


if __name__ == "__main__":
    main()
