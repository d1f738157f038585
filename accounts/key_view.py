from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_variables
from django.views.decorators.http import require_POST

from accounts import keys
from accounts.models import User


@require_POST
@never_cache
@sensitive_variables()
def key(request: HttpRequest) -> JsonResponse:
    """Hands a signed-in person their own key, which our pages keep only in memory."""
    if not isinstance(request.user, User):
        raise PermissionDenied
    own = keys.for_browser(request.user)
    return JsonResponse({"pub": bytes(own.verify_key).hex(), "jwk": keys.to_jwk(own)})
