"""How every command words a file or a database that fails it."""

from pathlib import Path

from django.core.management import CommandError
from django.db import Error


def read_up_to(file: Path, limit: int) -> bytes:
    """A file that is over the limit gives one byte more, by which the caller can tell."""
    try:
        with file.open("rb") as stream:
            return stream.read(limit + 1)
    except OSError as error:
        raise unreadable(file, error) from None


def unreadable(file: Path, error: OSError) -> CommandError:
    return CommandError(f"Cannot read {file}: {error.strerror}.")


def database_failed(error: Error, outcome: str = "") -> CommandError:
    cause = str(error).partition("\n")[0]  # the rest may quote a row
    return CommandError(f"The database failed: {cause}. {outcome}".rstrip())
