from django.core.management import BaseCommand

from chesssite import installation


class MigratingCommand(BaseCommand):
    """Works on an empty data folder: where Django would warn of migrations, this applies them."""

    requires_migrations_checks = True

    def check_migrations(self) -> None:
        installation.migrate()
