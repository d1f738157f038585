from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.core.management.base import OutputWrapper


@contextmanager
def counting_rows(verb: str, stream: OutputWrapper) -> Iterator[Callable[[int], None]]:
    """Shows a count on a terminal, and nothing in a log or a mail from cron."""

    def show(text: str) -> None:
        if stream.isatty():
            stream.write(f"\r{text}\x1b[K", style_func=str, ending="")
            stream.flush()

    try:
        yield lambda rows: show(f"{verb} {rows:,} rows")
    finally:
        show("")
