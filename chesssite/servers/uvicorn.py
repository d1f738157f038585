"""uvicorn, made to keep the transport rules."""

import signal
import socket
from typing import Any

import uvicorn
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from uvicorn.supervisors import Multiprocess
from websockets.frames import Frame
from websockets.protocol import State

from chesssite.asgi import worker
from chesssite.servers.keepalive import Keepalive
from games.sockets import limits


class Protocol(WebSocketsSansIOProtocol):
    keepalive: Keepalive | None = None

    def start_keepalive(self) -> None:
        self.keepalive = Keepalive(self._ping, self.transport.abort)

    def stop_keepalive(self) -> None:
        if self.keepalive:
            self.keepalive.stop()

    def handle_pong(self, event: Frame) -> None:
        if self.keepalive:
            self.keepalive.answered()

    def _ping(self) -> None:
        if self.conn.state is State.OPEN and not self.transport.is_closing():
            self.conn.send_ping(b"")
            self.transport.write(b"".join(self.conn.data_to_send()))

    def handle_ping(self) -> None:
        # Pongs skip the outbox, so a peer that pings and never reads would pile them up.
        super().handle_ping()
        if self.transport.get_write_buffer_size() > limits.MAX_OUTBOX_SIZE:
            self.transport.abort()

    async def send(self, message: Any) -> None:
        # After closing a socket itself, for a frame too big, uvicorn raises RuntimeError here.
        if not (self.close_sent or self.transport.is_closing()):
            await super().send(message)

    async def run_asgi(self) -> None:
        await super().run_asgi()
        # Closing waits for the buffer to drain, which for a stalled reader is never.
        if not self.disconnected:
            self.loop.call_later(limits.CLOSE_TIMEOUT_S, self.transport.abort)

    def shutdown(self) -> None:
        # In place of uvicorn's 1012. Lifespan would be too late: it ends after the last socket.
        worker.gate.close_all()


def run(listener: socket.socket, workers: int) -> None:
    config = uvicorn.Config(
        "chesssite.asgi:application",
        workers=workers,
        lifespan="on",
        ws=Protocol,
        ws_max_size=limits.MAX_MESSAGE_BYTES,
        ws_per_message_deflate=False,  # it costs over 100 KB a socket
        proxy_headers=False,  # chesssite.asgi believes the configured proxies only
        server_header=False,
        access_log=False,
        log_config=None,
        timeout_graceful_shutdown=int(3 * limits.CLOSE_TIMEOUT_S),
    )
    if workers > 1:
        Multiprocess(config, [listener]).run()
    else:
        # After a clean shutdown uvicorn raises the signal again, which would fail the exit status.
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, lambda *_args: None)
        uvicorn.Server(config).run([listener])
