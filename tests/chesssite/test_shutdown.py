import asyncio
import signal

import pytest

from tests.chesssite.wire import Wire, fetch, handshake, head, packet
from tests.support.client import PASSWORD, fresh_name, play, start_game

RESTARTING = (1001, "server restarting")


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT], ids=lambda how: how.name)
async def test_a_signal_closes_every_socket_with_1001_and_exits_cleanly(
    new_server, command, connect, guest, how
):
    with new_server(command) as server:
        white, black = await guest(server), await guest(server)
        await start_game(white, black)
        await play(white, black, "e2e4")
        hashing = [await connect(server) for _n in range(6)]
        for client in hashing:
            await client.send("LoginC2S", username=fresh_name(), password=PASSWORD)
        newcomer = await connect(server)

        status = asyncio.create_task(asyncio.to_thread(server.stop, how))
        for client in (white, black, *hashing, newcomer):
            assert await client.closed() == RESTARTING
        assert await status == 0
        assert "ERROR" not in server.log


async def test_stalled_clients_do_not_hold_up_a_shutdown(new_server, command, guest):
    with new_server(command) as server:
        white, black = await guest(server), await guest(server)
        await start_game(white, black)
        with (
            Wire.open(server, narrow=True) as reader,
            Wire.open(server) as deaf,
            Wire(server, b""),
            Wire(server, handshake()[:40]),
            Wire(server, head("POST / HTTP/1.1", {"Content-Length": 10}) + b"half"),
            Wire(
                server, head("GET /static/admin/js/vendor/xregexp/xregexp.js HTTP/1.1"), narrow=True
            ),
        ):
            reader.login(token=white.token)
            reader.send(packet("SpectateGameC2S", gameId=white.game_id) * 110)
            reader.send(packet("MoveC2S", uci="e2e4"))
            await black.until("MoveS2C")  # so the boards before it are queued
            assert fetch(server, "/healthz").is_success

            assert await asyncio.to_thread(server.stop) == 0
            assert await black.closed() == deaf.closed() == RESTARTING
            assert reader.closed()[0] == 1006
        assert "ERROR" not in server.log
