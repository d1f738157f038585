from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from accounts.models import Policy


def policy_of(request: HttpRequest) -> Policy:
    """Read once a request."""
    if "policy" not in vars(request):
        vars(request)["policy"] = Policy.current()
    found: Policy = vars(request)["policy"]
    return found


def policy(request: HttpRequest) -> dict[str, object]:
    return {"policy": SimpleLazyObject(lambda: policy_of(request))}
