"""The daily puzzle's packets, for extended clients. Handlers raise Refusal to refuse."""

from msgspec.structs import asdict

from games.live.worker import Worker
from games.protocols.chess import replies, requests
from games.protocols.chess.presenter import Presenter
from games.puzzles.judging import Reply
from games.puzzles.sitting import Sitting
from games.rules.chess import KIND


class Puzzles:
    def __init__(self, worker: Worker, presenter: Presenter) -> None:
        self._presenter = presenter
        self._sitting = Sitting(worker, KIND)

    async def handle(self, packet: requests.PuzzleC2S | requests.PuzzleAttemptC2S) -> None:
        if not self._presenter.extended:
            return  # it would spend its one answer, and hear nothing
        if isinstance(packet, requests.PuzzleAttemptC2S):
            await self._attempt(packet)
        else:
            await self._show()

    async def _show(self) -> None:
        person = self._presenter.visit.person
        sheet = await self._sitting.show(person.id if person else None)
        self._presenter.send(replies.PuzzleS2C(**asdict(sheet)))

    async def _attempt(self, packet: requests.PuzzleAttemptC2S) -> None:
        user_id = self._presenter.visit.user_id
        outcome = await self._sitting.answer(user_id, packet.date, packet.moves)
        if isinstance(outcome, Reply):
            self._presenter.send(replies.PuzzleReplyS2C(outcome.reply))
            return
        sheet, already_answered = outcome
        result = replies.PuzzleResultS2C(
            **asdict(sheet.yours),
            date=sheet.puzzle.date,
            already_answered=already_answered,
            streak=sheet.streak,
            stats=sheet.stats,
        )
        self._presenter.send(result)
