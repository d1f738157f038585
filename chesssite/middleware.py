from collections.abc import Awaitable, Callable
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.decorators import async_only_middleware

from accounts import access
from accounts.context_processors import policy_of
from games.models import Seat

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
ZONE_COOKIE = "zone"  # which frontend/site/times.ts writes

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


_known_zones = cache(available_timezones)


@async_only_middleware
def viewers_zone(get_response: View) -> View:
    """Dates and times are written in the browser's zone, or in UTC until it has named one."""
    zones = _known_zones()

    async def middleware(request: HttpRequest) -> HttpResponseBase:
        zone = request.COOKIES.get(ZONE_COOKIE)
        with timezone.override(zone if zone in zones else None):
            return await get_response(request)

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
        if _is_for_own_game(request, view_kwargs.get("game_id")):
            return None
        return self.handle_no_permission(request, view_func)


def _is_for_own_game(request: HttpRequest, game_id: str | None) -> bool:
    """A guest who is no longer admitted may finish their game, for which a match needs its key."""
    if not (request.user.is_authenticated and request.resolver_match):
        return False
    live = Seat.objects.filter(user=request.user, live=True)
    if request.resolver_match.view_name == "key":
        return live.exists()
    return game_id is not None and live.filter(game=game_id).exists()
