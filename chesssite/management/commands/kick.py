from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from accounts import moderation
from accounts.models import User
from accounts.models.user import MAX_REASON_LENGTH
from chesssite.management.base import MigratingCommand


class Command(MigratingCommand):
    help = "Closes a person's sockets on the running server. They may come back."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--reason", default="", metavar="TEXT", help="The person sees this.")

    def handle(self, *, name: str, reason: str, **options: Any) -> None:
        if len(reason) > MAX_REASON_LENGTH:
            raise CommandError(f"A reason has at most {MAX_REASON_LENGTH} characters.")
        if not reason.isprintable():
            raise CommandError("A reason is one line of text.")
        user = User.objects.named(name).first()
        if user is None:
            raise CommandError(f"There is nobody named {name!r}.")
        was_online = user.presences.exists()
        moderation.kick(user, reason=reason)
        self.stdout.write(f"Kicked {user}." if was_online else f"{user} is not online.")
