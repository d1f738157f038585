import os
from typing import Any

from django.contrib.auth.management.commands import createsuperuser

from chesssite.management.base import MigratingCommand


class Command(MigratingCommand, createsuperuser.Command):
    """Django's command, but no account here needs an e-mail address."""

    def handle(self, *args: Any, **options: Any) -> Any:
        if options["email"] is None:
            options["email"] = os.environ.get("DJANGO_SUPERUSER_EMAIL", "")
        return super().handle(*args, **options)
