from typing import Any

from django import template

from accounts.notices import notices_for

register = template.Library()


@register.inclusion_tag("parts/notices.html", takes_context=True)
def notices(context: template.Context) -> dict[str, Any]:
    request = context.get("request")
    # The pages for errors may have no request, or one that was refused before it had a user.
    if request is None or not hasattr(request, "user"):
        return {}
    return {"notices": notices_for(request), "signed_in": request.user.is_authenticated}
