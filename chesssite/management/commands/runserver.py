from argparse import ArgumentParser
from typing import Any

from django.utils import autoreload

from chesssite.management.base import ServerCommand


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
        if reload:
            autoreload.run_with_reloader(self.serve, addrport, in_main_thread=False)
        else:
            self.serve(addrport, in_main_thread=True)

    def serve(self, addrport: str, *, in_main_thread: bool) -> None:
        from chesssite.servers import daphne  # not for --help: importing it installs a reactor

        with self.listening(addrport) as listener:
            daphne.run(listener, signal_handlers=in_main_thread)
