from games.models.chat import ChatLine
from games.models.game import Entry, Game, Seat
from games.models.invite import Invite
from games.models.match import SealedRecord, Signature, SpentTip
from games.models.moderation import Refund, Report
from games.models.presence import Heartbeat, Notice, Presence
from games.models.standing import Rating, Tally
from games.models.time import Outage, SiteClock

__all__ = [
    "ChatLine",
    "Entry",
    "Game",
    "Heartbeat",
    "Invite",
    "Notice",
    "Outage",
    "Presence",
    "Rating",
    "Refund",
    "Report",
    "SealedRecord",
    "Seat",
    "Signature",
    "SiteClock",
    "SpentTip",
    "Tally",
]
