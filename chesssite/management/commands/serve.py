from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from chesssite.management.serving import ServerCommand
from chesssite.monitoring import metrics
from chesssite.servers import uvicorn


class Command(ServerCommand):
    help = "Migrates, then serves the site on uvicorn, which is faster than runserver."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--workers", type=int, default=1, metavar="N", help="More than one needs REDIS_URL."
        )

    def handle(self, *, addrport: str, workers: int, **options: Any) -> None:
        if workers < 1:
            raise CommandError("--workers must be 1 or more.")
        if workers > 1 and not settings.REDIS_URL:
            raise CommandError("Several workers need Redis to hear each other. Set REDIS_URL.")
        with self.listening(addrport) as listener, metrics.shared_by(workers):
            uvicorn.run(listener, workers)
