"""Chess puzzles: a slip, and the one line that punishes it."""

from collections.abc import Iterator
from random import Random

import chess

from games.bots.chess.judgement import lead_cp
from games.puzzles.chess import ChessPuzzle
from games.puzzles.setting.stockfish import MATE, Line, Stockfish

PLAYING_DEPTH = 3
FINDING_DEPTH = 6
CHECKING_DEPTH = 14

ALL_MOVES = 60
CHOICES = 4  # a game goes on with one of this many moves
OPENING_PLIES = 16
MAX_PLIES = 90
PLIES_APART = 8  # between two puzzles from one game
MAX_OWN_MOVES = 3
MATES_IN_ONE = 0.25  # at most, as a share of the puzzles. They are by far the easiest to find.

# In centipawns. The best move wins, and no other comes near.
WINNING = 250
NOT_WINNING = 80
LEVEL = 100
TEMPTING = 150  # a move that loses more than this at a glance only leaves something hanging
GAIN = 200  # in material, by the end of a solution that does not mate


class Setter:
    def __init__(self, engine: Stockfish, random: Random) -> None:
        self.engine, self.random = engine, random
        self.found = self.mates_in_one = 0

    def __iter__(self) -> Iterator[ChessPuzzle]:
        while True:
            for puzzle in self._from_a_game():
                self.found += 1
                self.mates_in_one += len(puzzle.moves) == 2
                yield puzzle

    def _from_a_game(self) -> Iterator[ChessPuzzle]:
        """Each move that loses is tried as a slip, and any that keeps the game open is played."""
        board, resumes_at = chess.Board(), OPENING_PLIES
        while board.ply() < MAX_PLIES and not board.is_game_over():
            weighed = ALL_MOVES if board.ply() >= resumes_at else CHOICES
            lines = self.engine.search(board, PLAYING_DEPTH, weighed)
            if lines[0].value <= -WINNING:
                return
            for line in lines:
                if board.ply() >= resumes_at and (puzzle := self._puzzle(board, line)):
                    resumes_at = board.ply() + PLIES_APART
                    yield puzzle
            playable = [line for line in lines if line.value > -LEVEL] or lines[:1]
            board.push_uci(self.random.choice(playable[:CHOICES]).moves[0])

    def _puzzle(self, before: chess.Board, slip: Line) -> ChessPuzzle | None:
        if slip.value > -WINNING or -MATE + MAX_OWN_MOVES < slip.at_a_glance < -TEMPTING:
            return None
        board = before.copy(stack=False)
        board.push_uci(slip.moves[0])
        for depth in FINDING_DEPTH, CHECKING_DEPTH:
            solution = self._solution(board.copy(), depth)
            if not solution or _is_plain(board, solution):
                return None
            if len(solution) == 1 and self.mates_in_one + 1 > MATES_IN_ONE * (self.found + 1):
                return None
        moves = [slip.moves[0], *(move.uci() for move in solution)]
        return ChessPuzzle(before.fen(), moves, _rating(board, solution))

    def _solution(self, board: chess.Board, depth: int) -> list[chess.Move]:
        """As far as each move is the only one, and cut back to where it has won something."""
        line, solution = list[chess.Move](), list[chess.Move]()
        lead_at_first = lead_cp(board)
        for _move in range(MAX_OWN_MOVES):
            best = self._only_move(board, depth)
            if not best:
                break
            line.append(best[0])
            board.push(best[0])
            if board.is_checkmate():
                return line
            if len(best) < 2:
                break
            board.push(best[1])
            if lead_cp(board) >= lead_at_first + GAIN and not board.is_check():
                solution = list(line)
            line.append(best[1])
        return solution

    def _only_move(self, board: chess.Board, depth: int) -> list[chess.Move]:
        """The engine's line, if its first move alone wins. Any mate at once will do."""
        if board.is_game_over():
            return []
        best, *others = self.engine.search(board, depth, 2)
        alone = bool(others) and others[0].value <= NOT_WINNING
        if best.value == MATE - 1 or (alone and best.value >= WINNING):
            return [chess.Move.from_uci(move) for move in best.moves[:2]]
        return []


def _is_plain(board: chess.Board, solution: list[chess.Move]) -> bool:
    """Taking back, or just taking what is left hanging."""
    after = board.copy(stack=False)
    after.push(solution[0])
    if after.is_checkmate():
        return False
    return len(solution) == 1 or solution[0].to_square == board.peek().to_square


def _rating(board: chess.Board, solution: list[chess.Move]) -> int:
    """A guess, from the solution's length and how it begins."""
    first = solution[0]
    quiet = not board.is_capture(first) and not board.gives_check(first)
    sacrifice = len(solution) > 1 and solution[1].to_square == first.to_square
    return 800 + 350 * (len(solution) // 2) + 350 * quiet + 200 * sacrifice
