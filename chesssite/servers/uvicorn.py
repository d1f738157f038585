"""uvicorn, made to keep the transport rules."""

import asyncio
import multiprocessing
import os
import signal
import socket
import threading
from contextlib import suppress
from functools import lru_cache
from typing import Any, ClassVar, cast

import uvicorn
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from uvicorn.supervisors import Multiprocess
from websockets.frames import Frame, Opcode
from websockets.protocol import State

from chesssite.asgi import worker
from chesssite.servers.keepalive import Keepalive
from chesssite.servers.unread import Unread
from games.sockets import limits
from games.sockets.asgi import WRITE, Scope

MAX_HEAD_BYTES = 64 * 1024
MAX_UNFLUSHED_FRAMES = 4
PONG = b"\x8a"  # how such a frame begins
# For a worker to answer its supervisor. On a busy machine, starting takes more than uvicorn's 5.
WORKER_PATIENCE_S = 30


class HttpProtocol(HttpToolsProtocol):
    """Bounds a request's head and its pauses, and takes one request at a time.

    uvicorn would queue any number of pipelined requests, and tell only the last of a disconnect.
    Ours answers the first and closes, after which HTTP has the client send the others again.
    """

    _pipelined = False
    _in_head = True
    _head_bytes = 0
    _silence: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._expect_more(True)

    def connection_lost(self, exc: Exception | None) -> None:
        self._expect_more(False)
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self._pipelined:
            return
        self._expect_more(True)
        if self._in_head:
            self._head_bytes += len(data)
        super().data_received(data)
        if self._head_bytes > MAX_HEAD_BYTES and not self.transport.is_closing():
            self.send_400_response("The request's headers are too long.")

    def on_message_begin(self) -> None:
        if self.cycle and not self.cycle.response_complete:
            self._pipelined = True
            self.cycle.keep_alive = False
            raise ValueError("pipelined")  # which stops the parser, as an invalid request does
        super().on_message_begin()

    def send_400_response(self, msg: str) -> None:
        if not self._pipelined:
            super().send_400_response(msg)

    def on_headers_complete(self) -> None:
        self._in_head, self._head_bytes = False, 0
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._in_head = True
        self._expect_more(False)
        super().on_message_complete()

    def handle_websocket_upgrade(self) -> None:
        self._expect_more(False)
        self.transport.pause_reading()
        worker.gate.turnstile.later(self._upgrade)

    def _upgrade(self) -> None:
        if not self.transport.is_closing():
            super().handle_websocket_upgrade()
            self.transport.resume_reading()
            del self.parser  # it leads back here, and cycles are collected late

    def shutdown(self) -> None:
        super().shutdown()
        self.loop.call_later(limits.CLOSE_TIMEOUT_S, self.transport.abort)

    def _expect_more(self, expecting: bool) -> None:
        if self._silence:
            self._silence.cancel()
        if expecting:
            self._silence = self.loop.call_later(limits.REQUEST_TIMEOUT_S, self.transport.abort)


@lru_cache(MAX_UNFLUSHED_FRAMES)
def _framed(text: str) -> bytes:
    """Once for a whole audience."""
    return Frame(Opcode.TEXT, text.encode()).serialize(mask=False)


class Protocol(WebSocketsSansIOProtocol):
    # What every frame touches. Past 30 attributes, each instance would also get its own key table.
    __slots__ = (
        "close_sent",
        "conn",
        "curr_msg_data_type",
        "frames",
        "loop",
        "queue",
        "read_paused",
        "transport",
        "writable",
    )

    keepalive: Keepalive | None = None
    queue: Unread  # type: ignore[assignment]
    _unflushed: ClassVar[list["Protocol"]] = []  # those written to in this turn of the loop

    def __init__(self, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.queue = Unread()

    def start_keepalive(self) -> None:
        self.keepalive = Keepalive(self.scope, self._ping, self.transport.abort)

    def stop_keepalive(self) -> None:
        if self.keepalive:
            self.keepalive.stop()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self.conn.parser.close()  # it leads back to `conn`, and cycles are collected late

    def handle_pong(self, event: Frame) -> None:
        if self.keepalive:
            self.keepalive.answered()

    def _ping(self) -> None:
        if self.conn.state is State.OPEN:
            self.conn.send_ping(b"")
            self._flush()

    def handle_ping(self) -> None:
        # Pongs skip the outbox, so a peer that pings and never reads would pile them up.
        if not self.writable.is_set():
            self.conn.writes = [data for data in self.conn.writes if not data.startswith(PONG)]
        self._flush()

    def handle_cont(self, event: Frame) -> None:
        if len(self.frames) < limits.MAX_FRAGMENTS:
            super().handle_cont(event)
        else:
            self._fail(limits.TOO_MANY_FRAGMENTS)

    def send_receive_event_to_app(self) -> None:
        """As uvicorn's, which on bad UTF-8 logs a traceback and may raise."""
        data, self.frames = b"".join(self.frames), []
        if self.close_sent:
            return
        if len(self.queue) > limits.MAX_UNREAD:
            self._fail(limits.TOO_MANY_MESSAGES)
            return
        if self.curr_msg_data_type == "bytes":
            self.queue.put_nowait({"type": "websocket.receive", "bytes": data})
        else:
            try:
                self.queue.put_nowait({"type": "websocket.receive", "text": data.decode()})
            except UnicodeDecodeError:
                self._fail(limits.NOT_UTF8)
                return
        # uvicorn pauses after every message, which costs two system calls.
        if len(self.queue) > 1 and not self.read_paused:
            self.read_paused = True
            self.transport.pause_reading()

    async def receive(self) -> Any:
        queue = self.queue
        if not queue:
            queue.arrival = self.loop.create_future()
            await queue.arrival
        if self.read_paused and len(queue) == 1:
            self.read_paused = False
            self.transport.resume_reading()
        return queue.pop(0)

    def _fail(self, why: limits.Close) -> None:
        if not self.close_sent:
            self.conn.fail(*why)
            self.handle_parser_exception()

    def handle_parser_exception(self) -> None:
        """Read on for a moment: a client that is still sending would get a reset, not our code."""
        if self.close_sent or self.transport.is_closing():
            return
        self.close_sent = True
        self.queue.put_nowait({"type": "websocket.disconnect", "code": 1006})
        self.transport.write(b"".join(self.conn.data_to_send()))
        self.transport.write_eof()
        self.transport.resume_reading()
        self.close_timer = self.loop.call_later(limits.CLOSE_TIMEOUT_S, self.transport.abort)

    def write(self, text: str) -> bool:
        conn = self.conn
        if len(conn.writes) >= MAX_UNFLUSHED_FRAMES:
            self._flush()  # only the transport can tell that the peer is behind
        if not self.writable.is_set():
            return False
        if conn.state is State.OPEN:
            # A move's result and the move itself leave in one system call.
            if not conn.writes:
                if not self._unflushed:
                    self.loop.call_soon(self._flush_all)
                self._unflushed.append(self)
            conn.writes.append(_framed(text))
        return True

    async def send(self, message: Any) -> None:
        if message["type"] == "websocket.send":
            while not self.write(message["text"]):
                await self.writable.wait()
        elif self.close_sent or self.transport.is_closing():
            self.handshake_complete = True  # or uvicorn logs an error for a peer that has left
        else:
            # Once it has closed the socket itself, as for a frame too big, uvicorn would raise.
            with suppress(RuntimeError):
                await super().send(message)

    def _flush(self) -> None:
        if not (self.close_sent or self.transport.is_closing()):
            self.transport.write(b"".join(self.conn.data_to_send()))

    @classmethod
    def _flush_all(cls) -> None:
        unflushed, cls._unflushed = cls._unflushed, []
        for each in unflushed:
            each._flush()

    async def run_asgi(self) -> None:
        scope = cast(Scope, self.scope)
        scope[WRITE] = self.write
        await super().run_asgi()
        del scope[WRITE]  # it leads back here, and cycles are collected late
        # Closing waits for the buffer to drain, which for a stalled reader is never.
        if not self.disconnected:
            self.loop.call_later(limits.CLOSE_TIMEOUT_S, self.transport.abort)

    def shutdown(self) -> None:
        # In place of uvicorn's 1012. Lifespan would be too late: it ends after the last socket.
        worker.gate.close_all()


class Config(uvicorn.Config):
    def load(self) -> None:
        """Runs in each worker. One that outlived its supervisor would keep the port for ever."""
        super().load()
        if supervisor := multiprocessing.parent_process():

            def follow() -> None:
                supervisor.join()
                os.kill(os.getpid(), signal.SIGTERM)

            threading.Thread(target=follow, name="supervisor", daemon=True).start()


def run(listener: socket.socket, workers: int) -> None:
    config = Config(
        "chesssite.asgi:application",
        workers=workers,
        lifespan="on",
        http=HttpProtocol,
        ws=Protocol,
        ws_max_size=limits.MAX_MESSAGE_BYTES,
        ws_per_message_deflate=False,  # it costs over 100 KB a socket
        proxy_headers=False,  # chesssite.asgi believes the configured proxies only
        server_header=False,
        access_log=False,
        log_config=None,
        timeout_worker_healthcheck=WORKER_PATIENCE_S,
        timeout_graceful_shutdown=int(3 * limits.CLOSE_TIMEOUT_S),
    )
    if workers > 1:
        Multiprocess(config, [listener]).run()
    else:
        # After a clean shutdown uvicorn raises the signal again, which would fail the exit status.
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, lambda *_args: None)
        uvicorn.Server(config).run([listener])
