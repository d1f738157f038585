from typing import Any

from django import template

from games.views.presence import way_back_context

register = template.Library()


@register.inclusion_tag("parts/way_back.html", takes_context=True)
def way_back(context: template.Context, shown_game_id: str = "") -> dict[str, Any]:
    request = context.get("request")
    # The pages for errors may have no request, or one that was refused before it had a user.
    if request is None or not hasattr(request, "user"):
        return {}
    return way_back_context(request, shown_game_id)
