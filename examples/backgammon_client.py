"""Plays a one-point backgammon match as a guest, with random plays, and prints its record.

    pip install pynacl websockets
    python backgammon_client.py ws://127.0.0.1:8000/ --computer > match.json
    chesssite verify_record match.json

Without --computer it waits in the lobby, for a person or a second copy of itself. It hashes and
signs the log, but takes the dice and the legal plays on trust. The protocol's page lists, under
"Dice", what a client must add so as not to.
"""

import argparse
import json
import random
import secrets
import time
from hashlib import sha256
from typing import Any
from urllib.parse import urlsplit

from nacl.signing import SigningKey
from websockets.sync.client import ClientConnection, connect

LINKS = 4096
PAUSE_S = 0.05  # a socket may send 40 messages a second, and an action costs up to two


def canonical(value: object) -> bytes:
    return json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode()


def tagged(tag: str, body: bytes) -> bytes:
    return f"bg1/{tag}\0".encode() + body


def new_chain() -> list[str]:
    """Our share of the dice. Each `pop` gives the next link, and the first gives the tip."""
    links = [secrets.token_bytes(32)]
    for _link in range(LINKS):
        links.append(sha256(links[-1]).digest())
    return [link.hex() for link in links]


def decide(state: dict[str, Any], chain: list[str]) -> dict[str, Any] | None:
    """Our action, if the match is waiting for one. A one-point match has no cube."""
    game = state["game"]
    if state["over"] or game is None:
        return None
    match game["phase"], game["turn"] == state["you"]:
        case "to-roll", True:
            return {"type": "roll", "x": chain.pop()}
        case "to-move", True:
            return {"type": "play", "hops": random.choice(game["legal"])}
        case "resign-offered", False:
            return {"type": "resign-accept"}
    return None


def play(socket: ClientConnection, host: str, *, computer: bool) -> Any:
    """Returns the signed record."""
    key, chain, head = SigningKey.generate(), new_chain(), b""

    def send(t: str, **fields: Any) -> None:
        socket.send(json.dumps({"t": t, **fields}))

    def sign(tag: str, body: bytes) -> str:
        return key.sign(tagged(tag, body)).signature.hex()

    for frame in socket:
        match json.loads(frame):
            case {"t": "welcome", "challenge": challenge, "serverKey": server_key}:
                login = canonical({"challenge": challenge, "host": host, "serverKey": server_key})
                pub = bytes(key.verify_key).hex()
                send("hello", name="Random", pub=pub, sig=sign("login", login), tip=chain.pop())
            case {"t": "identity"}:
                send("seek", matchLength=1, rated=False, vsBot=computer)
            case {"t": "handshake", "header": header}:
                head = sha256(tagged("header", canonical(header))).digest()
                send("ack", sig=sign("ack", head))
            case {"t": "need-entropy"}:
                send("entropy", x=chain.pop())
            case {"t": "event", "ev": event, "state": state}:
                head = sha256(tagged("event", head + canonical(event))).digest()
                send("sig", n=event["n"], sig=sign("sig", head))
                if action := decide(state, chain):
                    time.sleep(PAUSE_S)
                    send("action", action=action, expect=state["eventCount"])
            case {"t": "record", "record": record}:
                return record
            case {"t": "error", "kind": _}:
                pass  # a moderator's notice
            case {"t": "error", "message": why} | {"t": "aborted", "reason": why}:
                raise SystemExit(why)

    raise SystemExit(f"The server closed the socket: {socket.close_reason}")


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description="Plays one backgammon match, with random plays.")
    parser.add_argument("url", help="such as ws://127.0.0.1:8000/")
    parser.add_argument("--computer", action="store_true", help="play the site's computer")
    options = parser.parse_args(arguments)
    with connect(options.url) as socket:
        record = play(socket, urlsplit(options.url).netloc, computer=options.computer)
    print(json.dumps(record))


if __name__ == "__main__":
    main()
