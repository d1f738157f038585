"""Makes puzzles by engine self-play. The same seed and engine make the same ones."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from random import Random

from msgspec import Struct

from games.bots.backgammon import availability
from games.bots.chess import programs
from games.puzzles.backgammon import BackgammonPuzzle
from games.puzzles.chess import ChessPuzzle
from games.puzzles.setting import chess
from games.puzzles.setting.stockfish import Stockfish
from games.rules.game import Refusal


class Origin(Struct, frozen=True):
    """The first line of a bank's file."""

    engine: str
    seed: int
    found_at: str
    checked_at: str


Made = tuple[Origin, Iterator[ChessPuzzle | BackgammonPuzzle]]


@contextmanager
def chess_puzzles(seed: int) -> Iterator[Made]:
    program = programs.stockfish()
    if program is None:
        raise Refusal("Chess puzzles need Stockfish, which is not installed.")
    with closing(Stockfish(program)) as engine:
        depths = f"depth {chess.FINDING_DEPTH}", f"depth {chess.CHECKING_DEPTH}"
        yield Origin(engine.name, seed, *depths), iter(chess.Setter(engine, Random(seed)))


@contextmanager
def backgammon_puzzles(seed: int) -> Iterator[Made]:
    if availability.ENGINE is None:
        raise Refusal("Backgammon puzzles need bgsage, which has no build for this platform.")
    from games.puzzles.setting import backgammon

    depths = f"{backgammon.FINDING_PLIES} ply", f"{backgammon.CHECKING_PLIES} ply"
    yield Origin(availability.ENGINE, seed, *depths), backgammon.puzzles(Random(seed))
