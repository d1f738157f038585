"""What one socket may send."""

import asyncio
import json
import sqlite3
from contextlib import closing

import pytest
from websockets.frames import Opcode

from tests.chesssite.wire import Wire, frame, packet
from tests.support.client import fresh_name, play, start_game

LIMIT = 65_536
PING = '{"type": "PingC2S"}'


def in_pieces(text, size=10_000):
    return [text[start : start + size] for start in range(0, len(text), size)]


@pytest.mark.parametrize("cut", [str, in_pieces])
async def test_a_message_of_64_kb_is_read(server, guest, cut):
    client = await guest(server)
    await client.socket.send(cut(PING.ljust(LIMIT)))
    assert await client.expect("PongS2C") in (None, {})


@pytest.mark.parametrize(
    "message",
    [
        pytest.param(PING.ljust(LIMIT + 1), id="one byte more"),
        pytest.param(in_pieces(PING.ljust(LIMIT + 1)), id="fragmented"),
        pytest.param("é" * (LIMIT // 2 + 1), id="counted in bytes"),
        pytest.param(bytes(LIMIT + 1), id="binary"),
        pytest.param(" " * 8_000_000, id="still being sent"),
    ],
)
async def test_a_bigger_message_closes_with_1009(server, connect, message):
    client = await connect(server)
    await asyncio.gather(client.socket.send(message), return_exceptions=True)
    assert (await client.closed())[0] == 1009


def test_a_client_may_finish_sending_a_huge_message_before_it_reads_the_1009(server):
    with Wire.open(server) as wire:
        wire.send(frame(bytes(8_000_000)))
        assert wire.closed()[0] == 1009


def test_a_message_may_have_1024_fragments_and_no_more(server):
    def fragmented(count):
        empty = frame(opcode=Opcode.CONT, fin=False) * (count - 2)
        return frame(PING.encode(), fin=False) + empty + frame(opcode=Opcode.CONT)

    with Wire.open(server) as wire:
        wire.login(watchOnly=True, extended=True)
        wire.send(fragmented(1024))
        wire.until("PongS2C")
        wire.send(fragmented(1025))
        assert wire.closed() == (1009, "too many fragments")


async def test_the_server_may_send_more_than_64_kb(server, guest):
    client = await guest(server)
    script = (
        "from accounts.moderation import *\n"
        f"kick(User.objects.named({client.name!r}).get(), reason='x' * 200_000)"
    )
    server.shell(script)
    assert len((await client.until("KickS2C"))["reason"]) == 200_000


async def test_deflate_is_declined(server, connect):
    client = await connect(server, compression="deflate")
    assert "deflate" in client.socket.request.headers["Sec-WebSocket-Extensions"]
    assert "Sec-WebSocket-Extensions" not in client.socket.response.headers


async def test_a_burst_of_120_messages_and_then_40_a_second_are_read(server, connect):
    client = await connect(server)
    await client.send("LoginC2S", watchOnly=True, extended=True)
    for _n in range(119):
        await client.socket.send(PING)
    for _n in range(119):
        await client.until("PongS2C")
    for _n in range(6):
        await asyncio.sleep(0.25)
        for _n in range(10):
            await client.socket.send(PING)
        for _n in range(10):
            await client.until("PongS2C")
    assert client.socket.close_code is None


@pytest.mark.parametrize("count", [200, 20_000])
@pytest.mark.parametrize("message", [packet("PingC2S"), frame(b"{"), frame(b"", Opcode.BINARY)])
def test_a_flood_closes_with_1008(server, message, count):
    with Wire.open(server) as wire:
        wire.login(username=fresh_name(), extended=True)
        wire.send(message * count)
        assert wire.closed() == (1008, "too many messages")


def test_a_flood_of_requests_that_wait_for_the_database_closes_too(server):
    with (
        Wire.open(server) as wire,
        closing(sqlite3.connect(server.data_dir / "chesssite.sqlite3")) as lock,
    ):
        wire.login(username=fresh_name(), extended=True)
        lock.execute("BEGIN IMMEDIATE")
        wire.send(packet("SeekC2S") * 500)
        assert wire.closed() == (1008, "too many messages")


IGNORED = [
    *("", "{", "null", "7", '"PingC2S"', "[]", "{}", "\0", "\ufeff{}", "NaN", "9" * 60_000),
    *("[" * 60_000, '{"a":' * 12_000, '{"type":"PingC2S","data":' + "[" * 60_000),
    *(json.dumps({"type": kind}) for kind in (None, 7, [], {}, "", "Request", "PongS2C", "\ud800")),
    '{"type":"Nonsense","data":' + "[" * 30_000 + "]" * 30_000 + "}",
    PING.encode(),
    b"\xff\xfe",
]


async def test_junk_is_ignored_before_and_after_login(server, connect, guest):
    white, black = await connect(server), await guest(server)
    for junk in IGNORED:
        await white.socket.send(junk)
    await white.login(extended=True)
    await start_game(white, black)
    for junk in IGNORED:
        await white.socket.send(junk)
    assert await white.drain() == await black.drain() == []
    assert (await play(white, black, "e2e4", "e7e5"))["ply"] == 2


async def test_a_lone_surrogate_is_no_name_password_or_token(server, connect):
    client = await connect(server)
    for field in ("username", "password", "token"):
        await client.send("LoginC2S", **{"username": fresh_name(), field: "long-enough-\ud800"})
    await client.send("LoginC2S", username=(name := fresh_name()))
    result = await client.until("LoginResultS2C", lambda result: result["error"] is None)
    assert result["user"]["username"] == name


BROKEN = {
    "invalid UTF-8": (frame(b"\xff\xfe"), 1007),
    "invalid UTF-8, twice": (frame(b"\xff") * 2, 1007),
    "invalid UTF-8, then a ping": (frame(b"\xff") + frame(opcode=Opcode.PING), 1007),
    "an encoded surrogate": (frame(b'"\xed\xa0\x80"'), 1007),
    "half a character": (frame(b"\xc3"), 1007),
    "no mask": (b"\x81\x02{}", 1002),
    "a reserved opcode": (frame(opcode=3), 1002),
    "a reserved bit": (frame(opcode=0x41), 1002),
    "a stray continuation": (frame(b"x", Opcode.CONT), 1002),
    "a fragmented ping": (frame(opcode=Opcode.PING, fin=False), 1002),
    "a long ping": (frame(bytes(126), Opcode.PING), 1002),
    "a length of exabytes": (b"\x81\xff\x7f" + b"\xff" * 7 + bytes(4), 1009),
}


@pytest.mark.parametrize(("data", "code"), BROKEN.values(), ids=BROKEN)
async def test_a_broken_frame_closes_only_its_own_socket(server, guest, data, code):
    bystander = await guest(server)
    with Wire.open(server) as wire:
        wire.login(token=bystander.token)
        wire.send(data)
        assert wire.closed()[0] == code
    assert await bystander.drain() == []


BROKEN_GOODBYES = {
    "after invalid UTF-8": frame(b"\xff") + frame(b"\x03\xe8", Opcode.CLOSE),
    "in mid-message": frame(b"{", fin=False) + frame(b"\x03\xe8", Opcode.CLOSE),
    "a reason that is not UTF-8": frame(b"\x03\xe8\xff", Opcode.CLOSE),
    "a forbidden code": frame(b"\x00\x01", Opcode.CLOSE),
}


@pytest.mark.parametrize("data", BROKEN_GOODBYES.values(), ids=BROKEN_GOODBYES)
def test_a_broken_goodbye_still_ends_the_socket(server, data):
    with Wire.open(server) as wire:
        wire.send(data)
        assert [opcode for opcode, _payload in wire.frames()] in ([], [Opcode.CLOSE])
