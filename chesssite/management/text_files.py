"""How the importing commands take a file of text."""

from argparse import ArgumentParser
from pathlib import Path

from django.core.management import CommandError
from django_stubs_ext import StrOrPromise

from accounts.text_files import NotText, decode
from chesssite.management.failures import read_up_to


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument(
        "--encoding", help="For a file that is not UTF-8, UTF-16 or Windows-1252, or is in doubt."
    )


def read(file: Path, encoding: str | None, max_bytes: int, too_large: StrOrPromise) -> str:
    data = read_up_to(file, max_bytes)
    if len(data) > max_bytes:
        raise refused(file, too_large)
    try:
        return decode(data, encoding)
    except LookupError:
        raise CommandError(f"{encoding!r} is not an encoding.") from None
    except NotText as cause:
        advice = "Save it as UTF-8 text, or name its encoding, as in --encoding windows-1250."
        raise refused(file, f"{cause} {advice}") from None


def refused(file: Path, cause: object) -> CommandError:
    return CommandError(f"{file}: {cause} Nothing was imported.")
