"""A game as Portable Game Notation."""

from datetime import UTC, datetime

import chess
import chess.pgn

from games.rules.chess.events import Reason, result_text
from games.rules.chess.state import ChessState

# The standard's words. Any other ending is "normal".
TERMINATIONS: dict[str, str] = {
    Reason.TIMEOUT: "time forfeit",
    Reason.TIMEOUT_VS_INSUFFICIENT_MATERIAL: "time forfeit",
    Reason.ABANDONED: "abandoned",
    Reason.ABORTED: "abandoned",
    Reason.ADJUDICATED: "adjudication",
}


def export(state: ChessState, *, white: str, black: str, site: str, started_at: datetime) -> str:
    """Ends with a blank line, so that games can be joined into one file."""
    terms, ending = state.terms, state.ending
    started_at = started_at.astimezone(UTC)
    game = chess.pgn.Game()
    game.headers.update(
        Event="Casual game",
        Site=site,
        Date=f"{started_at:%Y.%m.%d}",
        Round="-",
        White=white,
        Black=black,
        Result=result_text(ending),
        UTCDate=f"{started_at:%Y.%m.%d}",
        UTCTime=f"{started_at:%H:%M:%S}",
        TimeControl=_time_control(state),
        Termination=TERMINATIONS.get(ending.reason, "normal") if ending else "unterminated",
    )
    game.setup(terms.board())
    if terms.chess960:
        # python-chess leaves these out for the one Chess960 start that is the usual one.
        game.headers.update(Variant="Chess960", SetUp="1", FEN=terms.fen)

    node: chess.pgn.GameNode = game
    for moved in state.moves:
        node = node.add_variation(chess.Move.from_uci(moved.uci))
        if moved.clock_ms is not None:
            node.set_clock(moved.clock_ms // 1000)
    return game.accept(chess.pgn.StringExporter(columns=80)) + "\n\n"


def _time_control(state: ChessState) -> str:
    if clock := state.terms.clock:
        return f"{clock.initial_s}+{clock.increment_s}"
    # The standard has no limit for each move. One move in so many seconds comes nearest.
    return f"1/{state.terms.seconds_per_move}" if state.terms.seconds_per_move else "-"
