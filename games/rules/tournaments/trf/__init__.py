"""FIDE's Tournament Report File."""

from games.rules.tournaments.trf.layout import Report
from games.rules.tournaments.trf.reader import read
from games.rules.tournaments.trf.writer import write

__all__ = ["Report", "read", "write"]
