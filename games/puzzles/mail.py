"""What the daily mail says. It names each puzzle, and gives no hint."""

from datetime import date
from typing import Any

from accounts.mail import subscriptions
from games.models import Bank
from games.puzzles import daily

INTERVAL_S = 5


def queue_some() -> int:
    return subscriptions.queue_daily(_details)


def _details(day: date) -> dict[str, Any]:
    chess, backgammon = (
        daily.show(daily.choose(kind, day), None).puzzle for kind in (Bank.CHESS, Bank.BACKGAMMON)
    )
    return {"white": chess.turn == "white", "dice": sorted(backgammon.dice, reverse=True)}
