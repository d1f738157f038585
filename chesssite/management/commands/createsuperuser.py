from accounts.management.commands import createsuperuser
from chesssite.management.base import MigratingCommand


class Command(MigratingCommand, createsuperuser.Command):
    pass
