from collections.abc import Awaitable, Callable
from typing import Any

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest, HttpResponseBase
from django.utils.decorators import async_only_middleware

from accounts import access
from accounts.context_processors import policy_of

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


class MembersOnlyMiddleware(LoginRequiredMiddleware):
    """While the policy asks for it, a view is for accounts unless it says `login_not_required`."""

    def process_view(
        self,
        request: HttpRequest,
        view_func: Callable[..., HttpResponseBase],
        view_args: tuple[Any, ...],
        view_kwargs: dict[Any, Any],
    ) -> HttpResponseBase | None:
        is_exempt = not getattr(view_func, "login_required", True)
        if is_exempt or access.may_browse(request.user, policy_of(request)):
            return None
        return self.handle_no_permission(request, view_func)
