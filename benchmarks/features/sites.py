"""Makes a site of some size, and measures it."""

import os
import shutil
import tempfile
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path

import django
from django.core.management import call_command

from benchmarks.features.meter import Cost, Meter

GAMES_A_USER = 10


def open_site(folder: Path) -> None:
    os.environ.update(
        DJANGO_SETTINGS_MODULE="chesssite.settings",
        CHESSSITE_DATA_DIR=str(folder),
        CHESSSITE_TRUSTED_NETWORKS="127.0.0.0/8",
        **dict.fromkeys(["CHESSSITE_URL", "DATABASE_URL", "REDIS_URL", "EMAIL_URL"], ""),
    )
    django.setup()


def generate(folder: Path, users: int) -> None:
    open_site(folder)
    from benchmarks.features.history import History

    call_command("migrate", verbosity=0)
    History(users, users * GAMES_A_USER).write()
    django.db.connection.close()


def measure(folder: Path, parts: list[str]) -> dict[str, Cost]:
    meter = Meter()
    open_site(folder)
    for part in parts:
        import_module(f"benchmarks.features.{part}").measure(meter)
    return meter.least()


def costs_at(users: int, parts: list[str], kept: Path | None) -> dict[str, Cost]:
    # A process for each step, since Django's settings name one database for good.
    with (
        tempfile.TemporaryDirectory(prefix=".benchmark-", dir=".") as name,
        ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as apart,
    ):
        folder = Path(name).resolve()
        original = kept.resolve() / str(users) if kept else folder
        if not kept or not original.exists():
            apart.submit(generate, original, users).result()
        if kept:
            shutil.copytree(original, folder, dirs_exist_ok=True)
        return apart.submit(measure, folder, parts).result()
