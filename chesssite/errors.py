"""A database that is away is no fault in a page."""

import sys

from django.db import InterfaceError, InternalError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.views import defaults

# PostgreSQL's refusal to write while it is read-only is an InternalError.
DATABASE_TROUBLE = (InterfaceError, InternalError, OperationalError)


def server_error(request: HttpRequest) -> HttpResponse:
    response = defaults.server_error(request)
    if isinstance(sys.exception(), DATABASE_TROUBLE):
        response.status_code = 503
        response["Retry-After"] = "5"
    return response
