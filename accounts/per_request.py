from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from django.http import HttpRequest

T = TypeVar("T")


def once_a_request(read: Callable[[HttpRequest], T]) -> Callable[[HttpRequest], T]:
    """Keeps the answer on the request, for the middleware, the view and the templates to share."""
    name = f"{read.__module__}.{read.__name__}"

    @wraps(read)
    def kept(request: HttpRequest) -> T:
        if name not in vars(request):
            vars(request)[name] = read(request)
        answer: T = vars(request)[name]
        return answer

    return kept
