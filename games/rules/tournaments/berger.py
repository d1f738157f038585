"""Round robins, by FIDE's Berger tables."""

from games.rules.game import Refusal
from games.rules.tournaments.sheet import Board, Bye, Result, Round, Sheet, System

Pairs = list[tuple[int, int]]


def table(players: int) -> list[Pairs]:
    """White and Black on each board of each round. With an odd number, `players + 1` is a rest."""
    last = players + players % 2
    circle = last - 1
    rounds = []
    for index in range(circle):
        pivot = index * last // 2
        meets_last = pivot % circle + 1
        rounds.append(
            [(last, meets_last) if index % 2 else (meets_last, last)]
            + [((pivot + n) % circle + 1, (pivot - n) % circle + 1) for n in range(1, last // 2)]
        )
    return rounds


def pair(sheet: Sheet) -> Round:
    """Whoever is not to play keeps their place in the table, and loses by forfeit."""
    excused = sheet.excused()
    had_white = {(b.white, b.black) for round_ in sheet.rounds for b in round_.boards}
    boards, byes = [], {}
    for white, black in rounds_left(sheet)[0]:
        if max(white, black) > len(sheet.entrants):
            byes[min(white, black)] = Bye.REST
            continue
        if (white, black) in had_white:  # in an event begun elsewhere, with the colours reversed
            white, black = black, white
        result: Result | None
        if white in excused:
            result = Result.DOUBLE_FORFEIT if black in excused else Result.BLACK_BY_FORFEIT
        elif black in excused:
            result = Result.WHITE_BY_FORFEIT
        else:
            result = Result.DOUBLE_FORFEIT if {white, black} in sheet.apart else None
        boards.append(Board(white, black, result))
    return Round(tuple(boards), byes)


def _schedule(sheet: Sheet) -> list[Pairs]:
    first = table(len(sheet.entrants))
    if sheet.system is System.ROUND_ROBIN:
        return first
    second = [[(black, white) for white, black in pairs] for pairs in first]
    # As FIDE recommends, so that nobody has one colour three times running.
    first[-2:] = reversed(first[-2:])
    return first + second


def rounds_left(sheet: Sheet) -> list[Pairs]:
    """An event begun elsewhere may have taken the table's rounds in another order."""
    left = [(pairs, set(pairs)) for pairs in _schedule(sheet)]
    for number, round_ in enumerate(sheet.rounds, 1):
        for index, (_, pairs) in enumerate(left):
            if all(
                (board.white, board.black) in pairs or (board.black, board.white) in pairs
                for board in round_.boards
            ):
                del left[index]
                break
        else:
            raise Refusal(
                f"Round {number} is not a round of the Berger table for {len(sheet.entrants)} "
                "players with these starting numbers, so the table cannot be carried on."
            )
    return [pairs for pairs, _ in left]
