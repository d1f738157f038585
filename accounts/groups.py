"""The groups that a new site comes with: teachers, moderators and organisers."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.apps import apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.db import transaction


@transaction.atomic
def ready_made(name: str, permissions: Mapping[str, Sequence[str]]) -> Group:
    """Made if it is missing, with these codenames by app. What an admin changes stays changed."""
    group, created = Group.objects.get_or_create(name=name)
    if created:
        for app, codenames in permissions.items():
            found = Permission.objects.filter(content_type__app_label=app, codename__in=codenames)
            group.permissions.add(*found)
    return group


def prepare_permissions(post_migrate: Mapping[str, Any], *models: str) -> bool:
    """Create those of the models' apps, which Django may not have come to yet.

    False if the migrations that have run, which need not be all, leave one of the models out.
    """
    try:
        for model in ("auth.Group", *models):
            post_migrate.get("apps", apps).get_model(model)
    except LookupError:
        return False
    for model in models:
        create_permissions(apps.get_app_config(model.partition(".")[0]), verbosity=0)
    return True
