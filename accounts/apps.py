from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class AccountsConfig(AppConfig):
    name = "accounts"
    verbose_name = _("People")

    def ready(self) -> None:
        from accounts import address_bans, changes, sign_ins  # noqa: F401 - for their receivers
        from accounts.classes import teachers
        from accounts.mail import links  # noqa: F401

        post_migrate.connect(teachers.make_group, sender=self)
