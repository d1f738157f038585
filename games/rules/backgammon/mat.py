"""Writes a match as a Jellyfish `.mat` file, which analysis programs read."""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime

from games.rules.backgammon import board, events
from games.rules.backgammon.game import Game, Phase
from games.rules.backgammon.match import Match
from games.rules.backgammon.terms import Header
from games.rules.game import other

MAX_NAME_BYTES = 31  # GNU Backgammon cuts a name there, even within a character
COLUMN = 28

Entry = tuple[int, str]  # a seat, and the text for its column

FORFEITS = {
    "resigned": "resigned the match",
    "timeout": "lost the match on time",
    "disconnected": "lost the match by disconnection",
    "adjudicated": "lost the match by a moderator's decision",
}


def write(header: Header, log: Sequence[events.Signed], names: tuple[str, str]) -> str:
    """The match may be unfinished. `names` are by seat, and may be any text."""
    players = [_plain(name) or f"Player {number}" for number, name in enumerate(names, 1)]
    began = datetime.fromtimestamp(header.created // 1000, UTC)
    tags = {
        "Match ID": _plain(header.match_id),
        "Player 1": players[0],
        "Player 2": players[1],
        "EventDate": f"{began:%Y.%m.%d}",
        "EventTime": f"{began:%H.%M}",
    }
    # Readers take comments only before the first game.
    comments = [f'[{tag} "{value}"]' for tag, value in tags.items()]
    games: list[tuple[tuple[int, int], list[Entry]]] = []
    match = Match.begin(header)
    for event in log:
        before, match = match, match.after(event)
        if isinstance(event, events.NewGame):
            games.append((match.score, []))
        elif isinstance(event, events.Forfeit):
            comments.append(f"Forfeit - {players[event.seat]} {FORFEITS[event.reason]}.")
        if before.game and match.game and not before.between_games:
            games[-1][1].extend(_entries(event, before.game, match.game))
            if isinstance(event, events.Open) and (value := match.game.cube.value) > 1:
                comments.append(
                    f"In game {match.game_no} the cube began at {value}, by automatic doubles. "
                    "They are written as doubles and takes before the opening roll."
                )
                games[-1][1].extend(_automatic(value, _first_doubler(log[event.n :])))

    lines = [*(f"; {comment}" for comment in comments), "", f" {header.match_length} point match"]
    for number, (score, entries) in enumerate(games or [((0, 0), [])], 1):
        left, right = (f"{name} : {points}" for name, points in zip(players, score, strict=True))
        lines += [
            "",
            f" Game {number}",
            f" {left:<{COLUMN + 2}}  {right}",
            *_rows(_legible(entries)),
        ]
    return "\n".join(lines) + "\n"


def moves(hops: board.Hops, opponent: board.Side, *, bar: str = "25", off: str = "0") -> list[str]:
    """Each hop as in `13/7*`, where the star marks a hit. `opponent` is as before the play."""
    blots = {23 - index for index in range(board.BAR) if opponent[index] == 1}
    names = {board.BAR: bar, board.OFF: off}
    written = []
    for hop in hops:
        start, to = (names.get(index, index + 1) for index in (hop.start, hop.to))
        written.append(f"{start}/{to}{'*' if hop.to in blots else ''}")
        blots.discard(hop.to)
    return written


def _plain(name: str) -> str:
    """On one line, without what marks a score, a rating, a tag's end, a comment or a game."""
    text = "".join(char if char.isprintable() and char not in ':,";#' else " " for char in name)
    text = re.sub(r"\b(Game) ", r"\1_", " ".join(text.split()))
    return text.encode()[:MAX_NAME_BYTES].decode(errors="ignore").strip()


def _first_doubler(later: Iterable[events.Signed]) -> int:
    ends = (event for event in later if isinstance(event, events.Double | events.NewGame))
    first = next(ends, None)
    return first.seat if isinstance(first, events.Double) else 0


def _automatic(value: int, owner: int) -> list[Entry]:
    """The format has no centred cube above 1, so it goes to whoever is going to turn it."""
    if value == 1:
        return []
    earlier = _automatic(value // 2, other(owner))
    return [*earlier, (other(owner), f" Doubles => {value}"), (owner, " Takes")]


def _entries(event: events.Signed, before: Game, after: Game) -> Iterator[Entry]:
    match event:
        case events.Play(seat=seat, hops=hops):
            yield seat, " ".join([_roll(before), *moves(hops, before.pos[other(seat)])])
        case events.Double(seat=seat):
            yield seat, f" Doubles => {after.pending_cube}"
        case events.Beaver(seat=seat):
            yield seat, f" Beavers => {after.pending_cube}"
        case events.Take(seat=seat):
            yield seat, " Takes"
        case events.Pass(seat=seat):
            yield seat, " Drops"
        case events.ResignAccept() | events.Forfeit() if before.dice and before.turn is not None:
            # A roll that was never played. Were there only one way to, a reader would play it.
            pos, seat, dice = before.pos, before.turn, before.dice
            plays = board.legal_plays(pos, seat, dice)
            if len({board.play(pos, seat, dice, hops) for hops in plays}) > 1:
                yield seat, _roll(before)
    if result := after.result:
        points = "1 point" if result.points == 1 else f"{result.points} points"
        decisive = " and the match" if after.phase is Phase.MATCH_OVER else ""
        yield result.winner, f" Wins {points}{decisive}"


def _roll(game: Game) -> str:
    return "".join(map(str, sorted(game.dice or (), reverse=True))) + ":"


def _legible(entries: list[Entry]) -> Iterator[Entry]:
    """GNU Backgammon reads the next roll as the take of a beaver, and nothing else as its answer.

    So a beaver after which nobody rolls is written as what it is: a take, and a redouble.
    """
    implied = None
    for index, (seat, text) in enumerate(entries):
        if text.startswith(" Beavers"):
            if any(later[0].isdigit() for _seat, later in entries[index + 2 : index + 3]):
                implied = index + 1
            else:
                yield seat, " Takes"
                text = text.replace("Beavers", "Doubles")
        if index != implied:
            yield seat, text


def _rows(entries: Iterable[Entry]) -> Iterator[str]:
    rows: list[list[str]] = []
    for seat, text in entries:
        if seat == 0 or not rows or rows[-1][1]:
            rows.append(["", ""])
        rows[-1][seat] = text
    for number, (left, right) in enumerate(rows, 1):
        label = "" if (left or right).startswith(" Wins") else f"{number})"
        # Two spaces, at the least, tell the columns apart. The padding stays even with no right
        # column: past the end of a short line, GNU Backgammon reads what the last line left there.
        yield f"{label:>4} {left:<{COLUMN - 2}}  {right}"
