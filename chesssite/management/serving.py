"""What `runserver` and `serve` share: claiming the database and the port, and the greeting."""

import re
import socket
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.conf import settings
from django.core.management import CommandError
from django.db import Error, connections
from django.urls import reverse

from accounts.models import FirstAdminLink
from chesssite import hosts, installation
from chesssite.backups import restoring
from chesssite.management.base import MigratingCommand
from chesssite.management.failures import database_failed

DEFAULT_HOST = "127.0.0.1"
ADDRESS = re.compile(r"(?:(?:\[([\w:.%]+)\]|([\w.-]*)):)?(\d{1,5})", re.ASCII)
BACKLOG = 4096  # after a restart, everyone reconnects at once


class ServerCommand(MigratingCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "addrport",
            nargs="?",
            default="8000",
            metavar="ADDR:PORT",
            help=f"Default {DEFAULT_HOST}:8000. Use 0.0.0.0:8000 to serve other machines.",
        )

    @contextmanager
    def listening(self, addrport: str) -> Iterator[socket.socket]:
        with ExitStack() as stack:
            try:
                installation.check_secret_key()
                restoring.finish()
                stack.enter_context(installation.claim())
                listener = stack.enter_context(_bind(addrport))
                self._greet(listener)
            except Error as error:
                raise database_failed(error) from None
            connections.close_all()
            yield listener

    def _greet(self, listener: socket.socket) -> None:
        host, port = listener.getsockname()[:2]
        everywhere = host in ("0.0.0.0", "::")
        host = "localhost" if everywhere else f"[{host}]" if ":" in host else host
        hosts.note_listening("" if everywhere else host, port)
        address = f"http://{host}:{port}"
        also = f", and on port {port} of this machine's other addresses" if everywhere else ""
        self.stdout.write(f"Data folder: {settings.DATA_DIR}")
        self.stdout.write(f"Listening at {address}/{also}. Stop with Ctrl-C.")
        if secret := FirstAdminLink.issue():
            link = (settings.SITE_URL or address) + reverse("first_admin", args=[secret])
            self.stdout.write(f"There is no admin yet. Create one within the hour at\n  {link}")
        self.stdout.flush()


def parse_address(addrport: str) -> tuple[str, int]:
    found = ADDRESS.fullmatch(addrport)
    if not found or int(found[3]) > 65535:
        raise CommandError(f"{addrport!r} is not a port, or an address and port like 0.0.0.0:8000.")
    return found[1] or found[2] or DEFAULT_HOST, int(found[3])


def _bind(addrport: str) -> socket.socket:
    host, port = parse_address(addrport)
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=BACKLOG)
    except OSError as error:
        raise CommandError(f"Cannot listen at {addrport}: {error.strerror}.") from None
