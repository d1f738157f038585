"""Sends each connection to the pages, a socket, the health check or the metrics."""

from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.utils.http import parse_header_parameters

from chesssite import hosts, startup
from chesssite.monitoring import metrics
from games.live.matches.notary import Notary
from games.live.worker import Worker
from games.protocols.backgammon.consumer import BackgammonConsumer
from games.protocols.chess.consumer import ChessConsumer
from games.sockets.asgi import Message, Receive, Scope, Send, header

UNKNOWN_HOST = "This site does not answer to that host name. Its operator can set CHESSSITE_URL."
PLAIN_TEXT = b"text/plain; charset=utf-8"
METRICS_TYPE = b"text/plain; version=0.0.4; charset=utf-8"


class Router:
    def __init__(self, pages: Any, worker: Worker) -> None:
        self.pages = pages
        self.worker = worker
        self.sockets: dict[str, Any] = {
            "/ws/chess/": ChessConsumer.as_asgi(worker=worker),
            "/": BackgammonConsumer.as_asgi(worker=worker, notary=Notary(worker)),
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            await self._http(scope, receive, send)
        elif scope["type"] == "websocket":
            await self._websocket(scope, receive, send)
        else:
            await self._lifespan(receive, send)

    async def _http(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["path"] == "/healthz":
            # Under any Host, since a load balancer asks by address.
            await _answer(
                send, HTTPStatus.OK if self.worker.healthy else HTTPStatus.SERVICE_UNAVAILABLE
            )
        elif scope["path"] == "/metrics" and metrics.authorizes(header(scope, b"authorization")):
            await _answer(send, HTTPStatus.OK, await metrics.scrape(self.worker), METRICS_TYPE)
        elif not hosts.is_allowed(header(scope, b"host")):
            await _answer(send, HTTPStatus.BAD_REQUEST, UNKNOWN_HOST)
        elif refusal := _refusal(scope):
            await _answer(send, refusal)
        else:
            if settings.SITE_URL.startswith("https:"):
                # Django redirects plain HTTP. A proxy that says nothing must not start a loop.
                plain = header(scope, b"x-forwarded-proto") == "http"
                scope["scheme"] = "http" if plain else "https"
            await self.pages(scope, receive, _one_behind(send))

    async def _websocket(self, scope: Scope, receive: Receive, send: Send) -> None:
        consumer = self.sockets.get(scope["path"])
        if consumer and hosts.is_allowed(header(scope, b"host")):
            await consumer(scope, receive, send)
        else:
            await receive()
            await send({"type": "websocket.close"})

    async def _lifespan(self, receive: Receive, send: Send) -> None:
        await receive()
        await startup.start(self.worker)
        await send({"type": "lifespan.startup.complete"})
        await receive()
        await startup.stop(self.worker)
        await send({"type": "lifespan.shutdown.complete"})


def _refusal(scope: Scope) -> HTTPStatus | None:
    """For a request that Django would not refuse soon enough, or would fail on."""
    # Django would store a body of any size before it looked at its length.
    if header(scope, b"transfer-encoding"):
        return HTTPStatus.LENGTH_REQUIRED
    # As a float, since int() raises on thousands of digits.
    if float(header(scope, b"content-length") or 0) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
        return HTTPStatus.REQUEST_ENTITY_TOO_LARGE
    try:
        _type, parameters = parse_header_parameters(header(scope, b"content-type"))
    except (LookupError, ValueError):
        return HTTPStatus.BAD_REQUEST
    if parameters.get("charset", "utf-8").lower() != "utf-8":
        return HTTPStatus.UNSUPPORTED_MEDIA_TYPE
    return None


def _one_behind(send: Send) -> Send:
    """Keeps back each part of a response until the next, so that its last byte goes with its end.

    Django ends a file's response a while after that byte. A client's next request would arrive in
    between, and be dropped as a pipelined one.
    """
    kept: list[Message] = []

    async def send_previous(message: Message) -> None:
        if kept:
            await send(kept.pop())
        if message["type"] == "http.response.start" or message.get("more_body"):
            kept.append(message)
        else:
            await send(message)

    return send_previous


async def _answer(send: Send, status: HTTPStatus, text: str = "", kind: bytes = PLAIN_TEXT) -> None:
    headers = [(b"content-type", kind), (b"cache-control", b"no-store")]
    await send({"type": "http.response.start", "status": status.value, "headers": headers})
    await send({"type": "http.response.body", "body": f"{text or status.phrase}\n".encode()})
