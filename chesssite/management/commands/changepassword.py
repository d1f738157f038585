from getpass import getuser
from typing import Any

from django.contrib.auth.management.commands import changepassword
from django.core.management import CommandError

from accounts import keys
from accounts.models import User
from chesssite.management.base import MigratingCommand


class Command(MigratingCommand, changepassword.Command):
    help = "Resets an account's password, and revokes its API tokens and signing key."

    def handle(self, *args: Any, username: str | None, **options: Any) -> Any:
        name = username or getuser()
        try:
            user = User.objects.get_by_natural_key(name)
        except User.DoesNotExist:
            raise CommandError(f"There is no account named {name!r}.") from None
        outcome = super().handle(*args, username=user.get_username(), **options)
        keys.revoke_all(user)
        return outcome
