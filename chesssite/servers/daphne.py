"""daphne, made to keep the transport rules."""

# ruff: noqa: E402 - the reactor must be installed before daphne is imported

import asyncio
import logging
import signal
import socket
from functools import partial
from typing import Any

from chesssite.servers.reactor import install as install_reactor

install_reactor()

import daphne.server
from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from twisted.internet import defer
from twisted.logger import LogEvent, LogLevel, eventAsText, globalLogPublisher
from twisted.web.http import HTTPChannel

from chesssite import startup
from chesssite.asgi import application, worker
from chesssite.servers.keepalive import Keepalive
from games.sockets import limits
from games.sockets.asgi import WRITE, Message, Scope

logger = logging.getLogger(__name__)
reactor = daphne.server.reactor


class Protocol(WebSocketProtocol):  # type: ignore[misc]
    keepalive: Keepalive | None = None
    drained: asyncio.Future[None] | None = None  # set while the transport's buffer is full

    def onOpen(self) -> None:
        self.keepalive = Keepalive(self.scope, self.sendPing, self.abort)
        self.transport.unregisterProducer()  # the HTTP channel that this socket was upgraded from
        self.transport.registerProducer(self, True)

    def onClose(self, wasClean: bool, code: int | None, reason: str | None) -> None:
        if self.keepalive:
            self.keepalive.stop()
        self.resumeProducing()
        if hasattr(self, "server"):  # not if the handshake was malformed
            super().onClose(wasClean, code, reason)
        self.is_open = self.is_closed = None  # they lead back here, and cycles are collected late

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        # daphne reads on however far behind the application is.
        if self.application_queue.qsize() > limits.MAX_UNREAD:
            self.close(*limits.TOO_MANY_MESSAGES)
        else:
            super().onMessage(payload, isBinary)

    def onMessageFrame(self, payload: list[bytes]) -> None:
        if self.failedByMe:
            return
        if len(self.message_data) < limits.MAX_FRAGMENTS:
            self.message_data.append(b"".join(payload))
        else:
            self._fail_connection(*limits.TOO_MANY_FRAGMENTS)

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
        while self.drained:
            await self.drained
        if message["type"] == "websocket.send":
            self.write(message["text"])
        elif self.state == self.STATE_OPEN:
            self.close(message["code"], message["reason"])

    def write(self, text: str) -> bool:
        if self.drained:
            return False
        if self.state == self.STATE_OPEN:
            # Not sendMessage, which holds what we send to the limit on what we receive.
            self.sendFrame(opcode=1, payload=text.encode())
        return True

    def close(self, code: int, reason: str) -> None:
        # Not sendClose, which refuses every code from 1001 to 2999.
        self.sendCloseFrame(code=code, reasonUtf8=reason.encode())

    def abort(self) -> None:
        self.dropConnection(abort=True)

    def application_done(self, _task: object) -> None:
        del self.scope[WRITE]  # it leads back here, and cycles are collected late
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


class Request(WebRequest):  # type: ignore[misc]
    def process(self) -> Any:
        # daphne would let any client move the site's root, and fails on odd bytes in either.
        self.requestHeaders.removeHeader(b"daphne-root-path")
        self.requestHeaders.removeHeader(b"sec-websocket-protocol")
        if self.requestHeaders.getRawHeaders(b"upgrade", [b""])[0].lower() == b"websocket":
            return worker.gate.turnstile.later(self._upgrade)
        return super().process()

    def _upgrade(self) -> None:
        if channel := self.channel:  # or the client has gone meanwhile
            super().process()
            # The channel has done its work. These lead back to it, and cycles are collected late.
            if self.transport is None:  # unless the request was refused
                channel.requests, channel.callLater = [], reactor.callLater

    def handle_exception(self, exception: Exception) -> None:
        # daphne would raise, which ends for good its sweep for finished connections.
        if not self._response_started:
            super().handle_exception(exception)
        elif self.channel:
            self.channel.loseConnection()


class Channel(HTTPChannel):
    """One HTTP connection."""

    skipping_body = False

    def connectionMade(self) -> None:
        # Twisted would parse each form on the event loop, for nobody.
        self.requestFactory: Any = partial(Request, parsePOSTFormSubmission=False)
        super().connectionMade()  # type: ignore[no-untyped-call]

    def headerReceived(self, line: bytes) -> bool:
        try:
            return bool(super().headerReceived(line))  # type: ignore[no-untyped-call]
        except ValueError:  # a length with more digits than int() takes
            self._respondToBadRequestAndDisconnect()  # type: ignore[no-untyped-call]
            return False

    def allHeadersReceived(self) -> None:
        """Twisted stores a whole body before we see it. Go without one that will be refused."""
        request = self.requests[-1]
        if self.length is None or self.length > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            self.skipping_body = True
            self.length = 0
            request.requestHeaders.removeHeader(b"expect")
            request.requestHeaders.setRawHeaders(b"connection", [b"close"])
        super().allHeadersReceived()  # type: ignore[no-untyped-call]

    def rawDataReceived(self, data: bytes) -> None:
        if not self.skipping_body:
            super().rawDataReceived(data)

    def loseConnection(self) -> None:
        if self.skipping_body:
            # Closing on a client that is still sending would be a reset, and lose it the answer.
            reactor.callLater(limits.CLOSE_TIMEOUT_S, super().loseConnection)
        else:
            super().loseConnection()  # type: ignore[no-untyped-call]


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
        globalLogPublisher.addObserver(_log_failure)  # type: ignore[arg-type]
        self.ws_factory.protocol = Protocol
        self.ws_factory.setProtocolOptions(
            allowNullOrigin=True,  # a client that is a local file
            failByDrop=False,  # so that a frame too big is answered with 1009
            closeHandshakeTimeout=limits.CLOSE_TIMEOUT_S,
        )
        self.http_factory.protocol = Channel
        self.http_factory.timeOut = limits.REQUEST_TIMEOUT_S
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
        protocol.scope = scope
        scope[WRITE] = protocol.write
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
        await startup.stop(worker)
        # Let pages finish, and close frames leave Twisted's buffers.
        running = (details.get("application_instance") for details in self.connections.values())
        if unfinished := [task for task in running if task and not task.done()]:
            await asyncio.wait(unfinished, timeout=limits.CLOSE_TIMEOUT_S)
        await asyncio.sleep(0.1)


def _log_failure(event: LogEvent) -> None:
    """daphne discards Twisted's log, and with it any exception that our protocols raise."""
    if event.get("log_level") is LogLevel.critical:
        logger.error(eventAsText(event, includeTimestamp=False, includeSystem=False))


def run(listener: socket.socket, *, signal_handlers: bool) -> None:
    if signal_handlers:
        # Twisted leaves SIGINT alone if it is ignored, as it is in a script's background job.
        signal.signal(signal.SIGINT, signal.default_int_handler)
    server = Server(listener, signal_handlers=signal_handlers)
    server.run()
    server.started.result()  # a failed start-up must fail the command
