from typing import Any

from django import template

from games.rules import backgammon
from games.views.presence import seat_elsewhere

register = template.Library()


@register.inclusion_tag("parts/way_back.html", takes_context=True)
def way_back(context: template.Context, shown_game_id: str | None = None) -> dict[str, Any]:
    request = context.get("request")
    # The pages for errors may have no request, or one that was refused before it had a user.
    if request is None or not hasattr(request, "user"):
        return {}
    seat = seat_elsewhere(request, shown_game_id)
    is_match = seat is not None and seat.game.kind == backgammon.KIND
    return {"seat": seat, "is_match": is_match, "name": seat and request.user.name}
