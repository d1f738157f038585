"""A game as Portable Game Notation. pgn_reader.py goes the other way."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime

import chess

from games.rules.chess.events import Moved, Reason, TookBack, result_text
from games.rules.chess.terms import Terms
from games.rules.game import Ended, Event

COLUMNS = 79
# The tags that every game has, in the standard's order, as they are when unknown.
ROSTER = {
    "Event": "?",
    "Site": "?",
    "Date": "????.??.??",
    "Round": "?",
    "White": "?",
    "Black": "?",
    "Result": "*",
}
# The standard's words. Any other ending is "normal".
TERMINATIONS: dict[str, str] = {
    Reason.TIMEOUT: "time forfeit",
    Reason.TIMEOUT_VS_INSUFFICIENT_MATERIAL: "time forfeit",
    Reason.ABANDONED: "abandoned",
    Reason.ABORTED: "abandoned",
    Reason.ADJUDICATED: "adjudication",
}


def main_line(events: Iterable[Event]) -> tuple[list[Moved], Ended | None]:
    """The moves that stand, and the ending."""
    moves: list[Moved] = []
    for event in events:
        match event:
            case Moved():
                moves.append(event)
            case TookBack(plies):
                del moves[len(moves) - plies :]
            case Ended():
                return moves, event
    return moves, None


def played_tags(terms: Terms, ending: Ended | None, started_at: datetime) -> dict[str, str]:
    """The tags that say when and on what terms a game was played here."""
    started_at = started_at.astimezone(UTC)
    tags = {
        "Date": f"{started_at:%Y.%m.%d}",
        "Round": "-",
        "UTCDate": f"{started_at:%Y.%m.%d}",
        "UTCTime": f"{started_at:%H:%M:%S}",
        "TimeControl": _time_control(terms),
        "Termination": TERMINATIONS.get(ending.reason, "normal") if ending else "unterminated",
    }
    if terms.chess960:
        tags["Variant"] = "Chess960"
    if terms.chess960 or terms.fen != chess.STARTING_FEN:
        tags |= {"SetUp": "1", "FEN": terms.fen}
    return tags


def export(tags: Mapping[str, str], fen: str, moves: Sequence[Moved], ending: Ended | None) -> str:
    """Ends with a blank line, so that games can be joined into one file.

    Moves are stored with their SAN, so no board is needed, which python-chess's exporter would
    spend most of a long download on.
    """
    result = result_text(ending)
    lines = [
        '[{} "{}"]'.format(name, value.replace("\\", "\\\\").replace('"', '\\"'))
        for name, value in {**ROSTER, **tags, "Result": result}.items()
    ]
    lines.append("")
    line = ""
    for words in (*_movetext(fen, moves), result):
        if len(line) + 1 + len(words) > COLUMNS:
            lines.append(line)
            line = ""
        line = f"{line} {words}" if line else words
    return "\n".join([*lines, line, "", ""])


def _movetext(fen: str, moves: Sequence[Moved]) -> Iterator[str]:
    _pieces, turn, *_rest, first_number = fen.split()
    interrupted = True
    for half, moved in enumerate(moves, 2 * int(first_number) + (turn == "b")):
        number, black = divmod(half, 2)
        if not black:
            yield f"{number}. {moved.san}"
        else:
            yield f"{number}... {moved.san}" if interrupted else moved.san
        interrupted = moved.clock_ms is not None
        if moved.clock_ms is not None:
            minutes, seconds = divmod(moved.clock_ms // 1000, 60)
            yield f"{{ [%clk {minutes // 60}:{minutes % 60:02}:{seconds:02}] }}"


def _time_control(terms: Terms) -> str:
    if clock := terms.clock:
        return f"{clock.initial_s}+{clock.increment_s}"
    # The standard has no limit for each move. One move in so many seconds comes nearest.
    return f"1/{terms.seconds_per_move}" if terms.seconds_per_move else "-"
