"""Makes rounds from the players' lines. Each game is on two of them, and they must agree."""

from games.rules.game import Refusal
from games.rules.tournaments.sheet import Board, Bye, Colour, Round
from games.rules.tournaments.trf.layout import GAME_LETTERS
from games.rules.tournaments.trf.players import Entry, Player

# Lichess writes a game in progress as Z for both.
RESULTS = {letters: result for result, letters in GAME_LETTERS.items()} | {"ZZ": (None, True)}
POINTS = dict.fromkeys("1+WUF", 1.0) | dict.fromkeys("=DH", 0.5)


def read_rounds(players: dict[int, Player]) -> list[Round]:
    """Those that have been paired. Any later column holds only byes asked for in advance."""
    paired = max(
        (
            round_
            for player in players.values()
            for round_, entry in enumerate(player.entries, 1)
            if entry.opponent or entry.bye is Bye.PAIRING
        ),
        default=0,
    )
    scores = dict.fromkeys(players, 0.0)
    rounds = []
    for number in range(1, paired + 1):
        rounds.append(_round(players, number, scores))
        for player in players:
            scores[player] += POINTS.get(players[player].entry(number).letter, 0)
    for number, listed in players.items():
        # Programs differ on whether a bye to come is counted already.
        ahead = [POINTS.get(entry.letter, 0) for entry in listed.entries[paired:]]
        if listed.points not in (None, *(scores[number] + sum(ahead[:n]) for n in (0, 1, None))):
            raise listed.line.fault(
                f"the points are given as {listed.points:g}, "
                f"but the results add up to {scores[number]:g}"
            )
    return rounds


def first_colour(players: dict[int, Player]) -> Colour:
    """Colours alternate down round 1, so the first board that records them gives it away."""
    paired = [(n, p.entry(1)) for n, p in sorted(players.items()) if p.entry(1).opponent]
    for place, (number, entry) in enumerate(paired):
        if number < entry.opponent and entry.colour in "WB":
            return "white" if (entry.colour == "W") == (place % 2 == 0) else "black"
    return "white"


def _round(players: dict[int, Player], round_: int, scores: dict[int, float]) -> Round:
    boards = []
    byes: dict[int, Bye] = {}
    for number, player in players.items():
        entry = player.entry(round_)
        if entry.bye is Bye.PAIRING and Bye.PAIRING in byes.values():
            raise player.line.fault(
                f"round {round_} has a second pairing bye, U. Any other full point is written F"
            )
        if entry.bye:
            byes[number] = entry.bye
        elif (board := _board(players, number, round_)).white == number:
            boards.append(board)

    def order(board: Board) -> tuple[float, float, int]:
        both = (scores[board.white], scores[board.black])
        return -max(both), -sum(both), min(board.white, board.black)

    return Round(tuple(sorted(boards, key=order)), byes)


def _board(players: dict[int, Player], number: int, round_: int) -> Board:
    player = players[number]
    own = player.entry(round_)
    if own.opponent == number:
        raise player.line.fault(f"player {number} plays themself in round {round_}")
    if own.opponent not in players:
        raise player.line.fault(f"the opponent in round {round_}, {own.opponent}, is not listed")
    opponent = players[own.opponent]
    theirs = opponent.entry(round_)

    def fault(what: str) -> Refusal:
        return player.line.fault(
            f"in round {round_}, {what}: player {number} has {_shown(own)}, and player "
            f"{own.opponent}, on line {opponent.line.number}, has {_shown(theirs)}"
        )

    if theirs.opponent != number:
        raise fault("the opponents disagree")
    if own.letter + theirs.letter not in RESULTS:
        raise fault("the results do not go together")
    colours = {own.colour, theirs.colour}
    if colours == {"W", "B"}:
        has_white = own.colour == "W"
    elif colours <= {"-", " "} and own.letter in "+-":  # a forfeit often has no colours
        has_white = number < own.opponent
    else:
        raise fault("one player should have w and the other b")
    if has_white:
        return Board(number, own.opponent, *RESULTS[own.letter + theirs.letter])
    return Board(own.opponent, number, *RESULTS[theirs.letter + own.letter])


def _shown(entry: Entry) -> str:
    written = f"{entry.opponent or '0000'} {entry.colour.lower()} {entry.letter}"
    return "nothing" if entry == Entry() else repr(written.strip())
