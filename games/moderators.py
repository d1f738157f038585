"""The ready-made Moderators group."""

from typing import Any

from django.apps import apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.db import transaction

NAME = "Moderators"
# Not `change_user`, which sets passwords and e-mail addresses, and nothing to do with classes.
PERMISSIONS = {
    "accounts": [
        *("view_user", "moderate_user", "view_deed"),
        *("view_announcement", "add_announcement", "delete_announcement"),
    ],
    "games": [
        *("view_game", "change_game", "view_invite", "change_invite", "add_refund"),
        *("view_chatline", "delete_chatline", "view_report", "change_report"),
    ],
}


@transaction.atomic
def group() -> Group:
    """Made if it is missing. What an admin has changed in it stays changed."""
    moderators, created = Group.objects.get_or_create(name=NAME)
    if created:
        for app, codenames in PERMISSIONS.items():
            found = Permission.objects.filter(content_type__app_label=app, codename__in=codenames)
            moderators.permissions.add(*found)
    return moderators


def make_group(**kwargs: Any) -> None:
    """After migrations, which need not be all of them."""
    try:
        for model in ("auth.Group", "accounts.Deed", "games.Report"):
            kwargs.get("apps", apps).get_model(model)
    except LookupError:
        return
    for app in PERMISSIONS:  # Django may not have come to these yet
        create_permissions(apps.get_app_config(app), verbosity=0)
    group()
