"""Which Host headers the site answers, on pages and sockets alike."""

import os
import socket
from functools import cache
from ipaddress import ip_address

from django.conf import settings
from django.http.request import split_domain_port, validate_host

_LISTENING_AT = "CHESSSITE_LISTENING_AT"  # in the environment, where `serve`'s workers find it


def note_listening(host: str, port: int) -> None:
    """`host` as a URL has it, or "" for all of this machine's addresses."""
    os.environ[_LISTENING_AT] = f"http://{host or socket.gethostname().lower()}:{port}"


def origin_for_mail() -> str:
    """Never a request's Host, which would let whoever asks choose where a link leads."""
    return settings.SITE_URL or os.environ[_LISTENING_AT]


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
