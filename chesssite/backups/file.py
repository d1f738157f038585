"""The backup file: gzipped lines of JSON. Later releases must go on reading it.

First a Header, then for each table a Table and its rows in batches, and last an End.
"""

import gzip
import os
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import Any

import msgspec
from django.core.management import CommandError
from msgspec import Struct

VERSION = 1
SIGNATURE = b'{"type":"chesssite backup",'
GZIP_SIGNATURE = b"\x1f\x8b"
CHUNK_BYTES = 1 << 20


class Header(Struct, tag="chesssite backup"):
    version: int
    made_at: datetime
    secret_key: str
    migrations: list[tuple[str, str]]


class Table(Struct, tag="table"):
    name: str
    columns: list[str]


class End(Struct, tag="end"):
    rows: int


class _Versioned(Struct):
    version: int


Batch = list[Any]  # of rows, each a list of values
Part = Table | Batch | End


@contextmanager
def writing(path: Path) -> Iterator[Callable[[Header | Part], object]]:
    """The file appears, for its owner only, once all of it is on disk."""
    target = Path(os.path.realpath(path))
    try:
        if target.exists() and not _replaceable(target):
            raise CommandError(f"{path} exists and is not a backup, so it is left alone.")
        handle, partial = tempfile.mkstemp(".partial", ".chesssite-", target.parent)
        try:
            with os.fdopen(handle, "wb") as raw:
                with gzip.GzipFile("", "wb", compresslevel=1, fileobj=raw) as stream:
                    yield lambda part: stream.write(msgspec.json.encode(part) + b"\n")
                raw.flush()
                os.fsync(handle)
            Path(partial).replace(target)
        finally:
            Path(partial).unlink(missing_ok=True)
    except OSError as error:
        raise CommandError(f"Cannot write {path}: {error.strerror}.") from None


def _replaceable(path: Path) -> bool:
    """A slip of the hand must not put a backup in place of, say, the database."""
    if not path.is_file():
        return False
    with suppress(gzip.BadGzipFile, EOFError, zlib.error), gzip.open(path) as stream:
        return stream.read(len(SIGNATURE)) in (SIGNATURE, b"")
    return False


@contextmanager
def reading(path: Path) -> Iterator[tuple[Header, Iterator[Table | Batch]]]:
    with _naming_faults(path):
        if path.exists() and not path.is_file():
            raise CommandError(f"{path} is not a file.")
        raw = path.open("rb")
    with raw, gzip.GzipFile(fileobj=raw) as stream:
        with _naming_faults(path):
            foreign = CommandError(f"{path} is not a chesssite backup.")
            if not (start := raw.read(len(GZIP_SIGNATURE))):
                raise CommandError(f"{path} is empty.")
            if start != GZIP_SIGNATURE:
                raise foreign
            raw.seek(0)
            # The checksum comes last. Until it is seen, damage could pass for any other fault.
            while stream.read(CHUNK_BYTES):
                pass
            stream.seek(0)
            if stream.read(len(SIGNATURE)) != SIGNATURE:
                raise foreign
            line = SIGNATURE + stream.readline()
            if msgspec.json.decode(line, type=_Versioned).version > VERSION:
                raise CommandError(f"{path} was made by a newer release. Upgrade chesssite first.")
            header = msgspec.json.decode(line, type=Header)
        yield header, _parts(path, stream)


def _parts(path: Path, stream: gzip.GzipFile) -> Iterator[Table | Batch]:
    decode = msgspec.json.Decoder(Part).decode
    rows = 0
    with _naming_faults(path):
        for line in stream:
            part = decode(line)
            if isinstance(part, End):
                if part.rows != rows or stream.read(1):
                    raise CommandError(f"{path} is damaged: its rows do not add up.")
                return
            if isinstance(part, list):
                rows += len(part)
            yield part
        raise EOFError


@contextmanager
def _naming_faults(path: Path) -> Iterator[None]:
    try:
        yield
    except EOFError:
        raise CommandError(f"{path} is cut short. Was it copied whole?") from None
    except (gzip.BadGzipFile, zlib.error, msgspec.DecodeError, UnicodeError):
        raise CommandError(f"{path} is damaged.") from None
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror}.") from None
