import os
import socket
from argparse import ArgumentParser
from typing import Any

from django.utils import autoreload

from chesssite.management.serving import ServerCommand


class Command(ServerCommand):
    help = "Migrates, then serves the site on daphne."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--reload",
            action="store_true",
            help="Restart when the code changes. Sockets are then cut, not closed.",
        )
        parser.add_argument(
            "--noreload", action="store_false", dest="reload", help="Do not: the default."
        )

    def handle(self, *, addrport: str, reload: bool, **options: Any) -> None:
        if reload and not os.environ.get(autoreload.DJANGO_AUTORELOAD_ENV):
            autoreload.run_with_reloader(_serve)  # which only starts this command again, as a child
            return
        # Not in the reloader's thread, where a refusal would be a traceback and no exit.
        with self.listening(addrport) as listener:
            if reload:
                autoreload.run_with_reloader(_serve, listener, in_main_thread=False)
            else:
                _serve(listener, in_main_thread=True)


def _serve(listener: socket.socket, *, in_main_thread: bool) -> None:
    from chesssite.servers import daphne  # not for --help: importing it installs a reactor

    daphne.run(listener, signal_handlers=in_main_thread)
