"""The daily puzzle's messages. Refusals are raised."""

from django.utils.translation import gettext as _
from msgspec.structs import asdict

from accounts import access
from accounts.models import Policy
from games.live.worker import Worker
from games.protocols.backgammon import replies, requests
from games.protocols.backgammon.session import Session
from games.puzzles.judging import Reply
from games.puzzles.sitting import Sitting
from games.rules.backgammon import KIND
from games.rules.backgammon.board import Hop
from games.rules.game import Refusal

Asking = requests.Puzzle | requests.PuzzleAttempt


class Puzzles:
    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._sitting = Sitting(worker, KIND)

    async def ask(self, session: Session, request: Asking) -> replies.Reply:
        user_id = session.greeted.visit.user_id if session.pub else None
        if isinstance(request, requests.Puzzle):
            if user_id is None:
                await self._worker.read(_admit_stranger)
            return replies.Puzzle(**asdict(await self._sitting.show(user_id)))
        if user_id is None:
            raise Refusal(_("Say hello with a verified key first."))
        hops = tuple(Hop(hop.start, hop.to, hop.die) for hop in request.hops)
        outcome = await self._sitting.answer(user_id, request.date, hops)
        assert not isinstance(outcome, Reply)
        sheet, already_answered = outcome
        return replies.PuzzleResult(
            **asdict(sheet.yours),
            date=sheet.puzzle.date,
            already_answered=already_answered,
            streak=sheet.streak,
            stats=sheet.stats,
        )


def _admit_stranger() -> None:
    if not access.may_browse(None, Policy.current()):
        raise Refusal(_("This site is for members. Say hello with your account's key first."))
