"""What may reach the log: no secrets, no forged lines and no floods."""

import logging
import re
from collections.abc import Iterable
from dataclasses import dataclass
from time import monotonic

from django.core.exceptions import SuspiciousOperation

from chesssite.errors import DATABASE_TROUBLE

HIDDEN = "[hidden]"
MAX_MESSAGE_LENGTH = 2000
LINES_A_MINUTE = 10
ALWAYS = {"always": True}  # as a record's `extra`, for what the operator must be able to look up

# Secrets that are known only by their shape, or by where they stand.
SHAPES = [
    r"(?<=/setup/)[\w-]+",
    r"(?<=://)[^\s/@]*:[^\s/]*(?=@)",
    r"(?<![\w-])(?=[\w-]{0,42}[A-Z])[\w-]{43}(?![\w-])",  # a token
    r"(?<![\w-])[a-z0-9]{32}(?![\w-])",  # a session's key
    r"argon2\$[\w$=,+/]+",
    r"(?<=DETAIL:  ).*",  # where PostgreSQL quotes a row
    r"(?<=\nLINE \d: ).*",  # or a statement
]


class SafeFormatter(logging.Formatter):
    """Only the start of a record begins a line: a traceback is indented, and the rest escaped."""

    def __init__(self, secrets: Iterable[object]) -> None:
        super().__init__()
        known = sorted((str(secret) for secret in secrets if secret), key=len, reverse=True)
        # As whole words, or the password "chess" would show in every "[hidden]site".
        patterns = [rf"(?<![^\W_]){re.escape(secret)}(?![^\W_])" for secret in known]
        self._secrets = re.compile("|".join(patterns + SHAPES))

    def format(self, record: logging.LogRecord) -> str:
        message = self._secrets.sub(HIDDEN, record.getMessage().strip())[:MAX_MESSAGE_LENGTH]
        note = getattr(record, "flood_note", "")
        lines = [f"{self.formatTime(record)} {record.levelname} {record.name}: {message}{note}"]
        if record.exc_info and record.exc_info[0]:
            traceback = self._secrets.sub(HIDDEN, self.formatException(record.exc_info))
            lines += [f"  | {line}" for line in traceback.split("\n")]
        return "\n".join(map(_printable, lines))


def _printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


@dataclass
class _Minute:
    began_at: float
    lines: int = 0


class FloodLimit(logging.Filter):
    """Lets each line of code log only so often, and says what it left out."""

    def __init__(self) -> None:
        super().__init__()
        self._minutes: dict[tuple[str, int], _Minute] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if getattr(record, "always", False):
            return True
        source, now = (record.pathname, record.lineno), monotonic()
        minute = self._minutes.setdefault(source, _Minute(now))
        if now - minute.began_at >= 60:
            if minute.lines > LINES_A_MINUTE:
                record.flood_note = f" ({minute.lines - LINES_A_MINUTE} like this were left out)"
            minute.began_at, minute.lines = now, 0
        minute.lines += 1
        if minute.lines == LINES_A_MINUTE:
            record.flood_note = " (more like this are left out for up to a minute)"
        return minute.lines <= LINES_A_MINUTE


class BriefRefusals(logging.Filter):
    """A refused request is the client's fault, so it is logged as a line, not a traceback."""

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        if isinstance(error, SuspiciousOperation):
            record.exc_info = None
        elif isinstance(error, DATABASE_TROUBLE) and record.name == "django.request":
            record.msg, record.args = "%s: %s", (record.getMessage(), error)
            record.exc_info = None
        return True
