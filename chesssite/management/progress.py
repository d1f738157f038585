import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import repeat

import click
from django.core.management.base import OutputWrapper


@contextmanager
def status_line(stream: OutputWrapper) -> Iterator[Callable[[str], None]]:
    """Each text replaces the last on a terminal. Nothing shows in a log or a mail from cron."""

    def show(text: str) -> None:
        if stream.isatty():
            stream.write(f"\r{text}\x1b[K", style_func=str, ending="")
            stream.flush()

    try:
        yield show
    finally:
        show("")


@contextmanager
def progress_bar(label: str, length: int | None) -> Iterator[Callable[[int, str], None]]:
    """Likewise only on a terminal. Call it with how far the work has come, and a note."""
    with click.progressbar(
        repeat(""),  # which stands in for a length that is not known
        length=length or None,
        label=label,
        hidden=not sys.stderr.isatty(),
        item_show_func=lambda note: note,
        file=sys.stderr,
    ) as bar:
        yield lambda done, note: bar.update(done - bar.pos, note)
