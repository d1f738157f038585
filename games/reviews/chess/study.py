"""A game of chess as positions to weigh. A move is judged by the two on either side of it."""

from itertools import islice
from statistics import median_low

import chess
from django.conf import settings

from games.bots.chess import programs
from games.bots.chess.judgement import recent_board
from games.bots.engine import Program
from games.models import Game
from games.reviews.chess import copies, scoring
from games.reviews.chess.examiner import MATE_CP, ChessExaminer, Finding
from games.reviews.chess.line import states
from games.reviews.report import Report, by_seat
from games.reviews.study import Pause
from games.rules.chess.events import Reason
from games.rules.chess.state import ChessState

MAX_PLIES = 400


class ChessStudy:
    finding = Finding

    def __init__(self, game: Game, pause: Pause) -> None:
        self._game, self._pause = game, pause
        line = states(game, pause)
        self._line = list(islice(line, MAX_PLIES + 1))
        self._whole = next(line, None) is None
        self.questions: list[chess.Board | Finding] = []
        if self._line[-1].moves:
            # A game from a file may go on past a draw that nobody claimed.
            *earlier, last = self._line
            self.questions = [*map(self._question, earlier), _ending(last) or self._question(last)]

    @staticmethod
    def programs() -> list[Program]:
        return programs.available(settings.ENGINE_COMMAND)

    @staticmethod
    def examiner(program: Program) -> ChessExaminer:
        return ChessExaminer(program)

    def is_in_play(self) -> bool:
        made_up = self._game.imported or self._line[0].terms.from_position
        return made_up and copies.is_copy(self._line, self._pause)

    def report(self, engine: str, findings: list[Finding]) -> Report:
        notes = []
        for ply, moved in enumerate(self._line[-1].moves, 1):
            self._pause()
            seat = self._line[ply - 1].turn
            notes.append(scoring.judge(ply, seat, moved.uci, *findings[ply - 1 : ply + 1]))
        sides = [scoring.side(own) for own in by_seat(notes)]
        depth = median_low([each.depth for each in findings if each.depth] or [1])
        return Report(engine, depth, self._whole, sides, notes)

    def _question(self, state: ChessState) -> chess.Board | Finding:
        """A mate in one is not left to the engine: sunfish takes it for a few pawns."""
        board = recent_board(state)
        for move in list(board.legal_moves):
            self._pause()
            board.push(move)
            mates = board.is_checkmate()
            board.pop()
            if mates:
                return Finding(move.uci(), MATE_CP, 1)
        return board


def _ending(state: ChessState) -> Finding | None:
    verdict = state.position.verdict()
    if verdict is None:
        return None
    return Finding(None, -MATE_CP, 0) if verdict is Reason.CHECKMATE else Finding(None, 0)
