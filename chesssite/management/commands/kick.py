from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from accounts import moderation
from accounts.models import User
from accounts.models.user import MAX_REASON_LENGTH, fold
from chesssite.management.base import MigratingCommand
from games.models import Presence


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
        holder = User.objects.named(name).first()
        # Backgammon's guests hold no name, and any number of them may be showing this one.
        online = User.objects.filter(pk__in=Presence.objects.values("user")).order_by("pk")
        found = [user for user in online if fold(user.name) == fold(name)]
        for user in found:
            moderation.kick(user, reason=reason)
            self.stdout.write(f"Kicked {user}.")
        if holder and not found:
            # A worker that was wrongly given up for dead still has sockets.
            moderation.kick(holder, reason=reason)
            self.stdout.write(f"{holder} is not online.")
        elif not found:
            raise CommandError(f"There is nobody named {name!r}.")
