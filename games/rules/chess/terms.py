"""What two players agree on before a game."""

from enum import StrEnum, auto
from gettext import gettext as _
from random import Random

import chess
from msgspec import Struct

from games.rules.chess.board import Board
from games.rules.chess.position import Position
from games.rules.game import Refusal

INITIAL_S = range(15, 3 * 60 * 60 + 1)
INCREMENT_S = range(181)
SECONDS_PER_MOVE = range(5, 2**31)
MAX_FEN_LENGTH = 120
MAX_MOVE_NUMBER = 9999  # other programs, our own pages among them, read no more than four digits


class Speed(StrEnum):
    BULLET = auto()
    BLITZ = auto()
    RAPID = auto()
    CLASSICAL = auto()


GRACE_MS = {
    Speed.BULLET: 40_000,
    Speed.BLITZ: 40_000,
    Speed.RAPID: 80_000,
    Speed.CLASSICAL: 120_000,
}
EXPECTED_MOVES = 40


class TimeControl(Struct, frozen=True):
    initial_s: int
    increment_s: int

    @property
    def expected_s(self) -> int:
        return self.initial_s + EXPECTED_MOVES * self.increment_s


class Terms(Struct, frozen=True, omit_defaults=True):
    fen: str = chess.STARTING_FEN
    chess960: bool = False
    from_position: bool = False  # a player chose `fen`
    clock: TimeControl | None = None
    seconds_per_move: int | None = None
    binding: bool = False  # see games.rules.game.BINDING

    def board(self) -> chess.Board:
        return Board(self.fen, chess960=self.chess960)

    @property
    def speed(self) -> Speed:
        if self.clock:
            expected_s = self.clock.expected_s
        elif self.seconds_per_move:
            expected_s = EXPECTED_MOVES * self.seconds_per_move
        else:
            return Speed.CLASSICAL
        if expected_s < 480:
            return Speed.BULLET if expected_s < 180 else Speed.BLITZ
        return Speed.RAPID if expected_s < 1500 else Speed.CLASSICAL

    @property
    def grace_ms(self) -> int:
        """How long a player may be away before the opponent can claim."""
        return GRACE_MS[self.speed]


def propose(
    *,
    clock: TimeControl | None = None,
    seconds_per_move: int | None = None,
    chess960: bool = False,
    fen: str | None = None,
    random: Random,
) -> Terms:
    """Terms that a game can be played on. Raises Refusal."""
    if clock and (clock.initial_s not in INITIAL_S or clock.increment_s not in INCREMENT_S):
        raise Refusal(_("A clock has 15 seconds to 3 hours, and an increment of 0 to 180 seconds."))
    if seconds_per_move and seconds_per_move not in SECONDS_PER_MOVE:
        raise Refusal(_("The limit for a move must be 5 seconds or more, or 0 for none."))
    if fen:
        board = _playable_board(fen, chess960)
    elif chess960:
        board = chess.Board.from_chess960_pos(random.randrange(960))
    else:
        board = chess.Board()
    return Terms(board.fen(), chess960, bool(fen), clock, seconds_per_move or None)


def faults_of(board: chess.Board) -> str:
    """In words. Empty for a legal position."""
    return ", ".join(str(fault.name).lower().replace("_", " ") for fault in board.status())


def _playable_board(fen: str, chess960: bool) -> chess.Board:
    if len(fen) > MAX_FEN_LENGTH:
        raise Refusal(_("That is too long to be a FEN."))
    try:
        board = chess.Board(fen, chess960=chess960)
    except ValueError as error:
        raise Refusal(_("That FEN cannot be read: {}.").format(error)) from None
    if board.fullmove_number > MAX_MOVE_NUMBER:
        raise Refusal(_("That FEN's move number is over {}.").format(MAX_MOVE_NUMBER))
    if faults := faults_of(board):
        raise Refusal(_("That FEN is not a legal position: {}.").format(faults))
    # A FEN may mark pieces as promoted, which only matters in crazyhouse.
    board.promoted = chess.BB_EMPTY
    if Position.first(board).verdict():
        raise Refusal(_("In that position the game is already over."))
    return board
