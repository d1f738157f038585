"""Which Host headers the site answers, on pages and sockets alike."""

import socket
from functools import cache
from ipaddress import ip_address

from django.conf import settings
from django.http.request import split_domain_port, validate_host


def is_allowed(host_header: str) -> bool:
    domain, _port = split_domain_port(host_header)
    if settings.SITE_URL:
        return validate_host(domain, settings.ALLOWED_HOSTS)
    # DNS rebinding needs a name, so any address is safe: that is what serves a classroom.
    return _is_address(domain) or validate_host(domain, own_names())


def _is_address(domain: str) -> bool:
    try:
        ip_address(domain.strip("[]"))
    except ValueError:
        return False
    return True


@cache
def own_names() -> list[str]:
    name = socket.gethostname().lower()
    short = name.partition(".")[0]
    return [".localhost", name, short, f"{short}.local", socket.getfqdn().lower()]
