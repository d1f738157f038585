from collections.abc import Awaitable, Callable

from django.http import HttpRequest, HttpResponseBase
from django.utils.decorators import async_only_middleware

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)

View = Callable[[HttpRequest], Awaitable[HttpResponseBase]]


@async_only_middleware
def page_headers(get_response: View) -> View:
    async def middleware(request: HttpRequest) -> HttpResponseBase:
        response = await get_response(request)
        response.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        # The pages speak the sockets' protocols, so a stale script would be a protocol bug.
        response.setdefault("Cache-Control", "no-cache")
        return response

    return middleware
