import json
from random import Random

import msgspec
import pytest

from games.protocols.chess.requests import TYPES
from tests.support.client import play

IGNORED = [
    "",
    "{",
    "[" * 60_000,
    '{"type": "MoveC2S", "data": ' + "[" * 60_000,
    "null",
    "7",
    '["MoveC2S"]',
    '{"data": {}}',
    '{"type": 7}',
    '{"type": "Request"}',
    '{"type": "KickS2C", "data": {}}',
]
VALUES = [None, True, -1, 0, 3, 2**70, 1.5, "", "e2e4", "white", "\0", "\ud800", "x" * 300, [], {}]


async def test_what_is_not_a_known_packet_is_ignored(site):
    white, black = await site.game()
    for frame in IGNORED:
        await white.socket.send(frame)
    assert await white.drain() == await black.drain() == []


async def test_packets_before_login_are_ignored(site):
    client = site.connect()
    await client.send("MoveC2S", uci=7)
    await client.send("PingC2S")
    await client.send("LoginC2S", username="ann", unknown="field")
    packet_type, result = await client.receive()
    assert (packet_type, result["error"]) == ("LoginResultS2C", None)


@pytest.mark.parametrize(
    ("packet_type", "data", "cause", "for_classic"),
    [
        ("MoveC2S", {"uci": 7}, "uci", "MoveResultS2C"),
        ("MoveC2S", [], "object", "MoveResultS2C"),
        ("MoveC2S", None, "committedMoveIndex", "MoveResultS2C"),
        ("RequestMovesC2S", {"x": 8, "y": 0}, "x", "MoveResultS2C"),
        ("InviteResponseC2S", {"gameId": "a"}, "accept", "CreateGameResultS2C"),
        ("SpectateGameC2S", {}, "gameId", "CreateGameResultS2C"),
    ],
)
async def test_bad_fields_get_an_error_that_names_them(site, packet_type, data, cause, for_classic):
    white, _black = await site.game()
    classic = await site.classic(token=white.token)
    for client in (white, classic):
        await client.socket.send(json.dumps({"type": packet_type, "data": data}))
    assert cause in (await classic.until(for_classic))["error"]
    [(_type, reply)] = await white.drain()
    assert cause in (reply.get("message") or reply["error"])


@pytest.mark.parametrize("seed", range(4))
async def test_random_packets_from_a_bystander_fail_cleanly_and_spoil_no_game(site, caplog, seed):
    random = Random(seed)
    white, black = await site.game()
    values = [*VALUES, white.game_id, white.name]
    for _socket in range(4):
        client = await site.extended()
        for _packet in range(100):
            packet_type = random.choice(TYPES)
            fields = msgspec.structs.fields(packet_type)
            data = {f.encode_name: random.choice(values) for f in fields if random.random() < 0.5}
            await client.send(packet_type.__name__, **data)
        await client.close()
    assert caplog.text == ""
    assert (await play(white, black, "e2e4"))["ply"] == 1
