"""daphne, made to keep the transport rules."""

import asyncio
import socket
import sys
from typing import Any

from twisted.internet import asyncioreactor

# Importing daphne installs a reactor on asyncio's slower loop, unless one is there already.
if sys.platform != "win32":
    import uvloop

    asyncioreactor.install(uvloop.new_event_loop())  # type: ignore[no-untyped-call]

import daphne.server
from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from twisted.internet import defer

from chesssite import startup
from chesssite.asgi import application, worker
from chesssite.servers.keepalive import Keepalive
from games.sockets import limits
from games.sockets.asgi import Message, Scope

reactor = daphne.server.reactor


class Protocol(WebSocketProtocol):  # type: ignore[misc]
    keepalive: Keepalive | None = None
    drained: asyncio.Future[None] | None = None  # set while the transport's buffer is full

    def onOpen(self) -> None:
        self.keepalive = Keepalive(self.sendPing, self.abort)
        self.transport.unregisterProducer()  # the HTTP channel that this socket was upgraded from
        self.transport.registerProducer(self, True)

    def onClose(self, wasClean: bool, code: int | None, reason: str | None) -> None:
        if self.keepalive:
            self.keepalive.stop()
        self.resumeProducing()
        if hasattr(self, "server"):  # not if the handshake was malformed
            super().onClose(wasClean, code, reason)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        # daphne reads on however far behind the application is.
        if self.application_queue.qsize() > 2 * limits.MESSAGES.burst:
            self.close(*limits.TOO_MANY_MESSAGES)
        else:
            super().onMessage(payload, isBinary)

    def onPing(self, payload: bytes) -> None:
        if self.drained is None:  # or a peer that pings and never reads would pile up pongs
            super().onPing(payload)

    def onPong(self, payload: bytes) -> None:
        if self.keepalive:
            self.keepalive.answered()

    def check_timeouts(self) -> None:
        """Once open, daphne would ping only silent sockets, and close healthy ones after a day."""
        if self.state == self.STATE_CONNECTING:
            super().check_timeouts()

    async def send(self, message: Message) -> None:
        if self.state == self.STATE_CONNECTING:
            self.handle_reply(message)
            return
        if self.drained:
            await self.drained
        if self.state != self.STATE_OPEN:
            return
        if message["type"] == "websocket.send":
            # Not sendMessage, which holds what we send to the limit on what we receive.
            self.sendFrame(opcode=1, payload=message["text"].encode())
        else:
            self.close(message["code"], message["reason"])

    def close(self, code: int, reason: str) -> None:
        # Not sendClose, which refuses every code from 1001 to 2999.
        self.sendCloseFrame(code=code, reasonUtf8=reason.encode())

    def abort(self) -> None:
        self.dropConnection(abort=True)

    def application_done(self, _task: object) -> None:
        if self.state == self.STATE_OPEN:  # a reader so stalled that no close frame got out
            self.abort()

    # autobahn formats a debug message for every read and write, whether or not it is logged.

    def dataReceived(self, data: bytes) -> None:
        self._dataReceived(data)

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        self.transport.write(data)

    # As the transport's producer, this makes `send` wait for a slow reader, as uvicorn's does.

    def pauseProducing(self) -> None:
        self.drained = self.drained or asyncio.get_running_loop().create_future()

    def resumeProducing(self) -> None:
        if self.drained and not self.drained.done():
            self.drained.set_result(None)
        self.drained = None

    stopProducing = resumeProducing


class BoundedRequest(WebRequest):  # type: ignore[misc]
    def handleContentChunk(self, data: bytes) -> None:
        """Twisted stores a whole body before we see it. Keep no more than could be accepted."""
        if self.content.tell() <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            super().handleContentChunk(data)


class Server(daphne.server.Server):  # type: ignore[misc]
    def __init__(self, listener: socket.socket, *, signal_handlers: bool) -> None:
        super().__init__(
            application,
            endpoints=["our own listener"],  # daphne insists on one
            signal_handlers=signal_handlers,
            websocket_max_message_size=limits.MAX_MESSAGE_BYTES,
            websocket_max_frame_size=limits.MAX_MESSAGE_BYTES,
            ready_callable=self._configure,
            server_name="",
        )
        self.endpoints: list[str] = []
        self._listener = listener
        self._port: Any = None

    def _configure(self) -> None:
        self.ws_factory.protocol = Protocol
        self.ws_factory.setProtocolOptions(
            failByDrop=False,  # so that a frame too big is answered with 1009
            closeHandshakeTimeout=limits.CLOSE_TIMEOUT_S,
        )
        build_channel = self.http_factory.buildProtocol

        def build_bounded_channel(address: object) -> object:
            channel = build_channel(address)
            channel.requestFactory = BoundedRequest
            return channel

        self.http_factory.buildProtocol = build_bounded_channel
        self.started = asyncio.get_event_loop().create_task(self._start())

    async def _start(self) -> None:
        try:
            await startup.start(worker)
        except BaseException:
            reactor.stop()
            raise
        listener = self._listener
        listener.setblocking(False)
        self._port = reactor.adoptStreamPort(listener.fileno(), listener.family, self.http_factory)
        listener.close()

    def create_application(self, protocol: Any, scope: Scope) -> asyncio.Queue[Message]:
        if not isinstance(protocol, Protocol):
            return super().create_application(protocol, scope)  # type: ignore[no-any-return]
        queue: asyncio.Queue[Message] = asyncio.Queue()
        task = asyncio.create_task(application(scope, queue.get, protocol.send))
        task.add_done_callback(protocol.application_done)
        self.connections[protocol]["application_instance"] = task
        return queue

    def kill_all_applications(self) -> defer.Deferred[None]:
        return defer.Deferred.fromFuture(asyncio.ensure_future(self._shut_down()))

    async def _shut_down(self) -> None:
        await self.started
        self._port.stopListening()
        await worker.stop()
        # Let pages finish, and close frames leave Twisted's buffers.
        running = (details.get("application_instance") for details in self.connections.values())
        if unfinished := [task for task in running if task and not task.done()]:
            await asyncio.wait(unfinished, timeout=limits.CLOSE_TIMEOUT_S)
        await asyncio.sleep(0.1)


def run(listener: socket.socket, *, signal_handlers: bool) -> None:
    server = Server(listener, signal_handlers=signal_handlers)
    server.run()
    server.started.result()  # a failed start-up must fail the command
