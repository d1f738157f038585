from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from accounts.models import Policy
from accounts.per_request import once_a_request


@once_a_request
def policy_of(request: HttpRequest) -> Policy:
    return Policy.current()


def policy(request: HttpRequest) -> dict[str, object]:
    return {"policy": SimpleLazyObject(lambda: policy_of(request))}
