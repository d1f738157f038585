"""The ready-made Moderators group."""

from typing import Any

from django.contrib.auth.models import Group

from accounts import groups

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


def group() -> Group:
    return groups.ready_made(NAME, PERMISSIONS)


def make_group(**kwargs: Any) -> None:
    if groups.prepare_permissions(kwargs, "accounts.Deed", "games.Report"):
        group()
