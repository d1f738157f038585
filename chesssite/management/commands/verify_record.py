import re
from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from chesssite.management.failures import read_up_to
from games.rules.backgammon import verifier
from games.rules.backgammon.record import MatchRecord


class Command(BaseCommand):
    """It uses no settings, so `chesssite.__main__` runs it without the site's."""

    help = (
        f"Checks a backgammon match's record, a JSON file of up to {verifier.MAX_MEGABYTES} MB, "
        "with no network and no database. Exits with 0 only if the record is sound."
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument(
            "--server-key",
            type=_key,
            metavar="HEX",
            help="The key that must have signed the record. Without it, the key is printed.",
        )

    def handle(self, *, file: Path, server_key: str | None, **options: Any) -> None:
        try:
            record = verifier.read(read_up_to(file, verifier.MAX_BYTES))
            verdict = verifier.verify(record, server_key)
        except verifier.Unsound as fault:
            raise CommandError(f"{file} fails: {fault}.") from None
        self._report(record, verdict, key_known=server_key is not None)

    def _report(self, record: MatchRecord, verdict: verifier.Verdict, *, key_known: bool) -> None:
        write, header, result = self.stdout.write, record.header, record.result
        write(f"Sound and {'complete' if verdict.complete else 'partial'}.")
        write(f"Match {header.match_id!a} to {header.match_length}, events: {len(record.events)}")
        first, second = result.score
        write(f"Winner: seat {result.winner} ({result.reason}), at {first}-{second}")
        note = "as expected" if key_known else "compare it with the site's, or give --server-key"
        write(f"Server key: {header.server.pub} ({note})")
        for seat, player in enumerate(header.players):
            through = verdict.signed_through[seat]
            write(f"Seat {seat}: signedThrough {through}, key {player.pub or 'none'}")
        if verdict.unsigned:
            write("These actions are the server's word only, as their authors did not sign them:")
        for event in verdict.unsigned:
            write(f"  event {event.n}: {event.__struct_config__.tag} by seat {event.seat}")
        write("Times, timeouts and disconnections are always the server's word.")


def _key(text: str) -> str:
    key = text.strip().lower()
    if not re.fullmatch(r"[0-9a-f]{64}", key):
        raise ArgumentTypeError("a key is 64 hexadecimal digits")
    return key
