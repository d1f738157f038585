"""The data folder's private files."""

import os
from pathlib import Path

from django.core.management.utils import get_random_secret_key
from filelock import FileLock

OWNER_ONLY = 0o600


def private_file(path: Path) -> Path:
    """Create the file, if it is missing, so that only its owner can read it."""
    if not path.exists():
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(mode=OWNER_ONLY)
    return path


def secret_key(data_dir: Path) -> str:
    """The site's secret, generated on first use."""
    path = private_file(data_dir / "secret_key")
    with FileLock(data_dir / "secret_key.lock", mode=OWNER_ONLY):
        if not path.stat().st_size:
            path.write_text(get_random_secret_key())
        return path.read_text().strip()


def write_private(path: Path, text: str) -> None:
    """Replace the file whole, so that a crash leaves the old text or the new."""
    partial = private_file(path.with_name(f"{path.name}.partial"))
    with partial.open("w") as stream:
        stream.write(text)
        stream.flush()
        os.fsync(stream.fileno())
    partial.replace(path)
