"""What the views that answer with a file, or say why there is none, have in common."""

import re
from collections.abc import AsyncIterator, Iterator

from asgiref.sync import sync_to_async
from django.db import connection
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header

PGN = "application/x-chess-pgn; charset=utf-8"


def stream_file(
    request: HttpRequest, pieces: Iterator[str | bytes], content_type: str, filename: str
) -> StreamingHttpResponse:
    @sync_to_async
    def next_piece() -> str | bytes | None:
        piece = next(pieces, None)
        # A slow download must not keep one of the pool's few connections.
        if connection.settings_dict["OPTIONS"].get("pool") and not connection.in_atomic_block:
            connection.close()
        return piece

    # Under ASGI, Django would gather all of a plain iterator before it sent any.
    async def stream() -> AsyncIterator[str | bytes]:
        while request.method == "GET" and (piece := await next_piece()) is not None:
            yield piece

    return StreamingHttpResponse(stream(), content_type=content_type, headers=attachment(filename))


def attachment(filename: str) -> dict[str, str]:
    return {"Content-Disposition": str(content_disposition_header(True, filename))}


def safe_name(name: str) -> str:
    return re.sub(r"\W+", "-", name).strip("-")[:40]


def origin_of(request: HttpRequest) -> str:
    return request.build_absolute_uri("/").removesuffix("/")


def absent(request: HttpRequest, heading: str, explanation: str, status: int = 404) -> HttpResponse:
    context = {"heading": heading, "explanation": explanation}
    return render(request, "games/absent.html", context, status=status)
