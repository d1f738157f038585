"""The ASGI application. Run it with `runserver` or `serve`, which keep the transport rules."""

import os
from typing import Any

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "chesssite.settings")
pages = get_asgi_application()

# These need the apps, which the line above loads.
from django.conf import settings  # noqa: E402
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware  # noqa: E402

from chesssite.routing import Router  # noqa: E402
from games.bots.computer import Computer  # noqa: E402
from games.live.worker import Worker  # noqa: E402

worker = Worker(Computer())
application: Any = Router(pages, worker)
if settings.TRUSTED_PROXIES:
    application = ProxyHeadersMiddleware(application, [str(n) for n in settings.TRUSTED_PROXIES])
