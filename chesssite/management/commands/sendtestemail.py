from typing import Any

from django.core.management import CommandError
from django.core.management.commands import sendtestemail

from accounts.mail import outbox


class Command(sendtestemail.Command):
    """Django's command, which would report success where the site sends no mail."""

    def handle(self, *args: Any, **options: Any) -> None:
        if not outbox.is_available():
            raise CommandError("This site sends no mail. Set EMAIL_URL.")
        try:
            super().handle(*args, **options)
        except (OSError, ValueError) as error:
            raise CommandError(f"The mail was not sent. {type(error).__name__}: {error}") from None
        self.stdout.write("Sent.")
