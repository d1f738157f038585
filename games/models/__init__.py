from games.models.chat import ChatLine
from games.models.game import Entry, Game, Seat
from games.models.invite import Invite
from games.models.match import SealedRecord, Signature, SpentTip
from games.models.moderation import Refund, Report
from games.models.presence import Heartbeat, Notice, Presence
from games.models.puzzle import Bank, DailyAnswer, DailyPuzzle, Puzzle, Solver, TrainingAnswer
from games.models.review import Review
from games.models.standing import Rating, Tally
from games.models.time import Outage, SiteClock
from games.models.tournament import Board, Entrant, Ruling, Tournament

__all__ = [
    "Bank",
    "Board",
    "ChatLine",
    "DailyAnswer",
    "DailyPuzzle",
    "Entrant",
    "Entry",
    "Game",
    "Heartbeat",
    "Invite",
    "Notice",
    "Outage",
    "Presence",
    "Puzzle",
    "Rating",
    "Refund",
    "Report",
    "Review",
    "Ruling",
    "SealedRecord",
    "Seat",
    "Signature",
    "SiteClock",
    "Solver",
    "SpentTip",
    "Tally",
    "Tournament",
    "TrainingAnswer",
]
