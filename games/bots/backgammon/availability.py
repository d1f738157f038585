"""Whether this installation has a backgammon engine: bgsage has no wheel for some platforms."""

from importlib import metadata


def _installed() -> str | None:
    # Only the package's metadata is read. Importing it would bring numpy into the server.
    try:
        return f"bgsage {metadata.version('bgsage')}"
    except metadata.PackageNotFoundError:
        return None


ENGINE: str | None = _installed()
