from games.models.game import Entry, Game, Seat, Tally
from games.models.invite import Invite
from games.models.presence import Heartbeat, Notice, Presence
from games.models.time import Outage, SiteClock

__all__ = [
    "Entry",
    "Game",
    "Heartbeat",
    "Invite",
    "Notice",
    "Outage",
    "Presence",
    "Seat",
    "SiteClock",
    "Tally",
]
