import csv
import io
import re
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandError
from django.db import DatabaseError

from accounts.classes import enrolling, roster
from accounts.classes.credentials import Batch
from accounts.models import Classroom
from chesssite.management import text_files
from chesssite.management.base import MigratingCommand
from chesssite.management.failures import database_failed


class Command(MigratingCommand):
    help = (
        f"Gives an account to each of up to {roster.MAX_NAMES} names in a file, and prints a CSV "
        "of name,username,password. A pupil who is in the class already keeps their password, "
        "which is left empty."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        text_files.add_arguments(parser)
        parser.add_argument(
            "--class", dest="name", required=True, help="The class, which is created if it is new."
        )

    def handle(self, *, file: Path, name: str, encoding: str | None, **options: Any) -> None:
        name = _class_name(name)
        listed = _read(file, encoding, name)
        try:
            classroom, _new = Classroom.objects.get_or_create(
                name__iexact=name, defaults={"name": name}
            )
            cards = enrolling.enrol(classroom, listed.names, Batch(), by=None)
        except DatabaseError as error:
            raise database_failed(
                error,
                "Import the file again, and then give new passwords to the pupils who are "
                "printed without one.",
            ) from None

        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")  # or one name could lose every password
        writer = csv.writer(self.stdout, lineterminator="\n")
        writer.writerow(["name", "username", "password"])
        writer.writerows([_as_text(card.name), card.username, card.password] for card in cards)
        new = sum(bool(card.password) for card in cards)
        here = classroom.pupils.filter(user__username__in=[card.username for card in cards]).count()
        moved = f", {len(cards) - here} moved to another class" if len(cards) > here else ""
        for note in [
            *listed.notes,
            f"{classroom}: {new} added, {here - new} there already{moved}.",
        ]:
            self.stderr.write(note, style_func=str)


def _class_name(typed: str) -> str:
    classroom = Classroom(name=roster.tidy(typed))
    if not classroom.name.isprintable():
        raise CommandError("--class: A class's name is one line of text.")
    try:
        classroom.clean_fields()
    except ValidationError as error:
        raise CommandError(f"--class: {error.messages[0]}") from None
    return classroom.name


def _read(file: Path, encoding: str | None, class_name: str) -> roster.Roster:
    text = text_files.read(file, encoding, roster.MAX_BYTES, roster.TOO_LARGE)
    try:
        return roster.read(text, class_name)
    except ValidationError as error:
        raise text_files.refused(file, error.messages[0]) from None


def _as_text(cell: str) -> str:
    """A spreadsheet would run it as a formula, and may split cells at semicolons too."""
    return re.sub(r'(?:^|(?<=;))(?=[ "]*[-=+@])', "'", cell)
