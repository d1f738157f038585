"""Sockets that go quiet, never log in, or stop reading."""

import asyncio
import signal
import time
from itertools import takewhile

import pytest
from websockets.frames import Opcode

from tests.chesssite.wire import Wire, frame, head, packet
from tests.support.client import PATIENCE_S, fresh_name, play, start_game


def pings_until_dropped(wire, *, answers, busy):
    """How many pings came. Only the first `answers` are answered."""
    pings = 0
    with wire:
        wire.login(watchOnly=True, extended=True)
        wire.send(packet("PingC2S") if busy else b"")
        for opcode, payload in wire.frames():
            if opcode == Opcode.PING:
                pings += 1
                if pings <= answers:
                    wire.send(frame(payload, Opcode.PONG))
            elif busy and b"PongS2C" in payload:
                time.sleep(0.05)
                try:
                    wire.send(packet("PingC2S"))
                except ConnectionError:
                    break
    return pings


async def test_busy_or_quiet_a_socket_is_pinged_and_dropped_after_missing_two(hasty):
    cases = [(answers, busy) for answers in (0, 2) for busy in (False, True)]
    seen = await asyncio.gather(
        *(
            asyncio.to_thread(pings_until_dropped, Wire.open(hasty), answers=answers, busy=busy)
            for answers, busy in cases
        )
    )
    assert seen == [answers + 2 for answers, _busy in cases]


async def test_a_socket_that_does_not_log_in_is_closed_and_one_that_does_stays(
    hasty, connect, guest
):
    member, stranger = await guest(hasty), await connect(hasty)
    assert (await stranger.try_login(token="wrong"))["error"]
    assert await stranger.closed() == (1008, "no login")
    await asyncio.sleep(0.5)  # by now it has also outlasted three pings
    assert await member.drain() == []


async def test_the_fifth_failed_login_closes_the_socket(server, connect):
    lucky, unlucky = await connect(server), await connect(server)
    for _n in range(4):
        assert (await lucky.try_login(token="wrong"))["error"]
        assert (await unlucky.try_login(token="wrong"))["error"]
    assert (await lucky.try_login(username=fresh_name()))["error"] is None
    assert (await unlucky.try_login(token="wrong"))["error"]
    assert await unlucky.closed() == (1008, "too many failed logins")


async def test_a_player_who_stops_reading_is_dropped_and_holds_up_nobody(hasty, guest):
    white, black = await guest(hasty), await guest(hasty)
    await start_game(white, black)
    await play(white, black, "e2e4", "e7e5")
    with Wire.open(hasty, narrow=True) as stalled:
        stalled.login(token=black.token)
        await black.close()
        # Each is answered with a board. The pongs leave only the outbox to drop the socket.
        ask = packet("SpectateGameC2S", gameId=white.game_id) + frame(opcode=Opcode.PONG)
        stalled.send(ask * 100)
        assert (await white.try_move("g1f3"))["error"] is None

        async def keep_asking():
            for _n in range(25 * PATIENCE_S):
                stalled.send(ask)
                await asyncio.sleep(0.04)

        with pytest.raises(ConnectionError):
            await keep_asking()
    assert (await white.until("AwayS2C"))["color"] == "BLACK"


async def test_a_client_that_pings_and_never_reads_piles_up_no_pongs(server, guest):
    watcher, name = await guest(server), fresh_name()
    with Wire.open(server, narrow=True) as wire:
        wire.send(frame(bytes(125), Opcode.PING) * 20_000 + packet("LoginC2S", username=name))
        await watcher.until("UserListS2C", lambda users: name in [u["username"] for u in users])
        before_login = takewhile(lambda found: found[0] == Opcode.PONG, wire.frames())
        assert 0 < len(list(before_login)) < 10_000


async def test_a_reset_right_behind_a_message_is_a_disconnect(server, guest):
    white, black = await guest(server), await guest(server)
    await start_game(white, black)
    await play(white, black, "e2e4", "e7e5")
    player, visitor = Wire.open(server), Wire(server, b"")
    player.login(token=black.token, extended=True)
    await black.close()
    server.process.send_signal(signal.SIGSTOP)  # so that it finds both at once
    try:
        for wire, data in [(player, packet("PingC2S")), (visitor, head())]:
            wire.send(data)
            wire.reset()
    finally:
        server.process.send_signal(signal.SIGCONT)
    assert (await white.until("AwayS2C"))["color"] == "BLACK"


def test_a_request_that_is_never_finished_is_dropped(hasty):
    starts = [b"", head()[:-2], head("POST / HTTP/1.1", {"Content-Length": 10}) + b"half"]
    for wire in [Wire(hasty, start) for start in starts]:
        with wire:
            assert wire.status() is None
