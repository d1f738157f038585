"""Makes a site of some size, and measures it."""

import os
import shutil
import subprocess
import sys
import tempfile
from argparse import Namespace
from concurrent.futures import ProcessPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path

import django
from django.core.management import call_command

from benchmarks.features.meter import Cost, Meter
from tests.support import services

GAMES_A_USER = 10
CHESSSITE = [sys.executable, "-m", "chesssite"]


def empty_database(*, postgresql: bool) -> AbstractContextManager[str]:
    """Gives the DATABASE_URL."""
    return services.postgresql() if postgresql else nullcontext("")


def open_site(folder: Path, database_url: str = "") -> None:
    os.environ.update(
        DJANGO_SETTINGS_MODULE="chesssite.settings",
        CHESSSITE_DATA_DIR=str(folder),
        CHESSSITE_TRUSTED_NETWORKS="127.0.0.0/8",
        DATABASE_URL=database_url,
        **dict.fromkeys(["CHESSSITE_URL", "REDIS_URL", "EMAIL_URL"], ""),
    )
    django.setup()


def generate(folder: Path, users: int) -> None:
    open_site(folder)
    from benchmarks.features.history import History

    call_command("migrate", verbosity=0)
    History(users, users * GAMES_A_USER).write()
    django.db.connection.close()


def measure(folder: Path, database_url: str, options: Namespace) -> dict[str, Cost]:
    meter = Meter(options.slow)
    open_site(folder, database_url)
    if database_url:
        _move_to_postgresql(folder / "backup")
    for part in options.only:
        import_module(f"benchmarks.features.{part}").measure(meter)
    return meter.least()


def _move_to_postgresql(backup: Path) -> None:
    for command, settings in {"backup": {"DATABASE_URL": ""}, "restore": {}}.items():
        environment = os.environ | settings
        subprocess.run([*CHESSSITE, command, backup], env=environment, stdout=2, check=True)
    with django.db.connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")  # which it would otherwise do in the middle of the run


def costs_at(users: int, options: Namespace) -> dict[str, Cost]:
    # A process for each step, since Django's settings name one database for good.
    with (
        tempfile.TemporaryDirectory(prefix=".benchmark-", dir=".") as name,
        empty_database(postgresql=options.postgresql) as url,
        ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as apart,
    ):
        folder, kept = Path(name).resolve(), options.keep
        original = kept.resolve() / str(users) if kept else folder
        if not kept or not original.exists():
            apart.submit(generate, original, users).result()
        if kept:
            shutil.copytree(original, folder, dirs_exist_ok=True)
        return apart.submit(measure, folder, url, options).result()
