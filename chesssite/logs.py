import logging

from django.core.exceptions import SuspiciousOperation


class BriefRefusals(logging.Filter):
    """A refused request is the client's fault, so it is logged as a line, not a traceback."""

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        if isinstance(error, SuspiciousOperation):
            record.exc_info = None
        return True
