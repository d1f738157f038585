"""Twisted on uvloop, which is faster than the loop that daphne would install."""

import sys
from typing import Any

from twisted.internet.asyncioreactor import AsyncioSelectorReactor
from twisted.internet.main import installReactor


class Reactor(AsyncioSelectorReactor):
    """When a peer resets, uvloop calls the socket's reader once and stops watching it.

    If that read finds data, Twisted never hears of the reset, and asking uvloop to watch the
    socket again raises. Starting afresh lets the next read or write find the error.
    """

    def addReader(self, reader: Any) -> None:  # noqa: N802
        try:
            super().addReader(reader)  # type: ignore[no-untyped-call]
        except RuntimeError:
            self._asyncioEventloop.remove_reader(reader.fileno())
            super().addReader(reader)  # type: ignore[no-untyped-call]

    def addWriter(self, writer: Any) -> None:  # noqa: N802
        try:
            super().addWriter(writer)  # type: ignore[no-untyped-call]
        except RuntimeError:
            self._asyncioEventloop.remove_writer(writer.fileno())
            super().addWriter(writer)  # type: ignore[no-untyped-call]


def install() -> None:
    """Call before importing daphne, which installs a reactor unless one is there already."""
    if sys.platform != "win32":
        import uvloop

        installReactor(Reactor(uvloop.new_event_loop()))  # type: ignore[no-untyped-call]
