"""Which tables a site has. The migrations say, so a new model is backed up without being listed."""

from collections.abc import Collection
from typing import Any

from django.core.management import CommandError
from django.db import connection
from django.db.migrations import Migration
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.migrations.state import ProjectState
from django.db.models import Field, Model

Key = tuple[str, str]  # a migration's app and name

# These speak of running processes, or are void within a day. Restored, they would be used twice.
SHORT_LIVED = {
    "accounts.addressban",
    "accounts.budget",
    "accounts.firstadminlink",
    "accounts.lastaddress",
    "accounts.letter",
    "accounts.link",
    "games.heartbeat",
    "games.notice",
    "games.presence",
}


def applied() -> list[Key]:
    return sorted(MigrationRecorder(connection).applied_migrations())


def migrations(keys: Collection[Key], whose: str) -> list[Migration]:
    """Those migrations, in the order in which they are applied."""
    executor = MigrationExecutor(connection)
    loader = executor.loader
    if unknown := sorted(set(keys) - set(loader.disk_migrations)):
        raise CommandError(
            f"{whose} comes from a newer release, with the migration {'.'.join(unknown[0])!r}. "
            "Upgrade chesssite first."
        )
    plan = executor.migration_plan(loader.graph.leaf_nodes(), clean_start=True)
    return [step for step, _backwards in plan if (step.app_label, step.name) in keys]


def tables(steps: list[Migration]) -> dict[str, type[Model]]:
    """The models as those migrations leave them, by their tables' names."""
    state = ProjectState()
    for step in steps:
        step.mutate_state(state, preserve=False)
    return {
        model._meta.db_table: model
        for model in state.apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    }


def columns(model: type[Model]) -> dict[str, "Field[Any, Any]"]:
    return {
        str(field.column): field
        for field in model._meta.local_fields
        if field.column and not field.generated
    }
