from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Games")

    def ready(self) -> None:
        from games import moderators
        from games.live import receivers  # noqa: F401 - connects them
        from games.tournaments import receivers as tournament_receivers  # noqa: F401
        from games.tournaments import rights

        post_migrate.connect(moderators.make_group, sender=self)
        post_migrate.connect(rights.make_group, sender=self)
