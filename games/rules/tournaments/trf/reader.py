"""Reads a whole report, or refuses it naming the line."""

import re
from collections.abc import Iterable, Iterator
from itertools import combinations

from msgspec.structs import replace

from games.rules.game import Refusal
from games.rules.tournaments import berger
from games.rules.tournaments.sheet import Bye, Entrant, Round, Sheet, System
from games.rules.tournaments.trf import regulations
from games.rules.tournaments.trf.layout import HEADERS, Line, Report, plain
from games.rules.tournaments.trf.players import BYES, Entry, Player, read_player
from games.rules.tournaments.trf.rounds import first_colour, read_rounds

MAX_LINES = 5000
MAX_LINE_LENGTH = 5000
MAX_PAIRS_APART = 10_000
USUAL_ROUNDS = 5

NEARLY_A_PLAYER = re.compile(r"\W*0?01\s+\d")


def read(text: str) -> Report:
    lines = _lines(text)
    players = _players(lines)
    regulations.refuse_unsupported(lines)
    rounds = read_rounds(players)
    stated = regulations.system(lines)
    sheet = Sheet(
        stated[0] if stated else System.SWISS,
        tuple(_entrants(lines, players, len(rounds))),
        tuple(rounds),
        first_colour=regulations.first_colour(lines) or first_colour(players),
    )
    notes: list[str] = []
    if stated and sheet.system is not System.SWISS:
        sheet = _as_round_robin(sheet, lines, stated[1])
    else:
        sheet = replace(sheet, swiss_rounds=_swiss_rounds(sheet, lines, notes))
    _check_rounds(sheet, players)
    headers = {
        code: "\n".join(values)
        for code in HEADERS
        if (values := [plain(x.text[4:]).rstrip() for x in _coded(lines, code) if x.value])
    }
    name = next((plain(line.value).strip() for line in _coded(lines, "012")), "")
    sheet = replace(sheet, apart=frozenset(_apart(lines, sheet)))
    return Report(sheet, name, headers, tuple(notes))


def _lines(text: str) -> list[Line]:
    # Not `splitlines`, which would also break a name at characters that no editor breaks at.
    text = text.removeprefix("\N{BYTE ORDER MARK}").replace("\N{NO-BREAK SPACE}", " ")
    parts = re.split(r"\r*\n|\r", re.sub(r"\r{3,}", "\r\r", text), maxsplit=MAX_LINES)
    if len(parts) > MAX_LINES:
        raise Refusal(f"The file has more than {MAX_LINES:,} lines.")
    lines = [Line(number, part.rstrip()) for number, part in enumerate(parts, 1)]
    for line in lines:
        if len(line.text) > MAX_LINE_LENGTH:
            raise line.fault(f"a line may have {MAX_LINE_LENGTH:,} characters at most")
        if line.code != "001" and NEARLY_A_PLAYER.match(line.text):
            raise line.fault("a player's line should begin with 001, in columns 1 to 3")
    return lines


def _coded(lines: Iterable[Line], code: str) -> Iterator[Line]:
    return (line for line in lines if line.code == code)


def _players(lines: list[Line]) -> dict[int, Player]:
    players: dict[int, Player] = {}
    for line in _coded(lines, "001"):
        player = read_player(line)
        number = player.entrant.number
        if number in players:
            raise line.fault(
                f"starting number {number} is on line {players[number].line.number} too"
            )
        players[number] = player
    if not players:
        raise Refusal("This is not a TRF file: it has no player's line, beginning 001.")
    for line in _coded(lines, "062"):
        stated = re.match(r"\d{1,9}", line.value)
        if stated and int(stated[0]) not in (0, len(players)):
            raise line.fault(f"there should be {int(stated[0])} players, but {len(players)} follow")
    for expected, number in enumerate(sorted(players), 1):
        if number != expected:
            raise players[number].line.fault(
                f"there is a player {number}, but no player {expected}"
            )
    for line in _coded(lines, "XXC"):
        if "rank" in line.value.lower() and list(players) != sorted(players):
            raise line.fault("pairing in the order of the lines is not supported")
    return dict(sorted(players.items()))


def _listed(line: Line, numbers: list[int], players: int) -> list[int]:
    if stranger := next((number for number in numbers if number > players), None):
        raise line.fault(f"there is no player {stranger}")
    return [number for number in numbers if number]


def _entrants(lines: list[Line], players: dict[int, Player], paired: int) -> Iterator[Entrant]:
    requested = {
        number: {
            round_: entry.bye
            for round_, entry in enumerate(player.entries[paired:], paired + 1)
            if entry.bye and entry.letter != " "
        }
        for number, player in players.items()
    }
    for line in _coded(lines, "240"):
        letter, numbers = line.text[4:5].upper(), regulations.numbers(line, 5)
        if letter not in ("F", "H", "Z", " ") or not numbers or not numbers[0]:
            raise line.fault("byes are listed like '240 H 003   12   15'")
        round_, bye = numbers[0], BYES[letter]
        for number in _listed(line, numbers[1:], len(players)):
            entry = players[number].entry(round_)
            if entry.bye is not bye and (round_ <= paired or entry != Entry()):
                raise line.fault(
                    f"line {players[number].line.number} does not give player {number} "
                    f"this bye in round {round_}"
                )
            if round_ > paired:
                requested[number][round_] = bye
    withdrawn = {
        n for x in _coded(lines, "XXZ") for n in _listed(x, regulations.numbers(x), len(players))
    }
    for number, player in players.items():
        asked = requested[number]
        if number in withdrawn and asked.get(paired + 1) is Bye.ZERO:
            del asked[paired + 1]  # which only says the same again
        # Somebody with points to come for the next round is absent from it, but has not left.
        gone = number in withdrawn and paired + 1 not in asked
        yield replace(player.entrant, withdrawn=gone, requested=asked)


def _swiss_rounds(sheet: Sheet, lines: list[Line], notes: list[str]) -> int:
    if stated := regulations.total_rounds(lines):
        return stated[0]
    least = max([len(sheet.rounds), *(n for e in sheet.entrants for n in e.requested)])
    dates = max((len(line.value.split()) for line in _coded(lines, "132")), default=0)
    total = dates if dates >= max(least, 1) else max(least, len(sheet.rounds) + 1, USUAL_ROUNDS)
    notes.append(f"No XXR line gives the number of rounds, so it is taken to be {total}.")
    return total


def _as_round_robin(sheet: Sheet, lines: list[Line], named: Line) -> Sheet:
    stated = regulations.total_rounds(lines)
    if max(len(sheet.rounds), stated[0] if stated else 0) > sheet.total_rounds:
        sheet = replace(sheet, system=System.DOUBLE_ROUND_ROBIN)
    if stated and stated[0] != sheet.total_rounds:
        raise stated[1].fault(
            f"this round robin of {len(sheet.entrants)} cannot have {stated[0]} rounds"
        )
    rounds = [_with_rest(round_) for round_ in sheet.rounds]
    # Some programs list the whole table from the start. It is paired again, a round at a time.
    while len(rounds) > 1 and not (rounds[-2].finished or any(b.result for b in rounds[-1].boards)):
        rounds.pop()
    if len(rounds) < sheet.total_rounds:
        try:
            berger.rounds_left(sheet)
        except Refusal as refusal:
            raise Refusal(f"Line {named.number}: {refusal}") from None
    return replace(sheet, rounds=tuple(rounds))


def _with_rest(round_: Round) -> Round:
    if list(round_.byes.values()) == [Bye.ZERO]:
        return replace(round_, byes=dict.fromkeys(round_.byes, Bye.REST))
    return round_


def _check_rounds(sheet: Sheet, players: dict[int, Player]) -> None:
    total = sheet.total_rounds
    for entrant, card in zip(sheet.entrants, sheet.cards().values(), strict=True):
        line = players[entrant.number].line
        # A mark of absence past the last round is how some programs show a withdrawal.
        last = max([len(card), *(n for n, bye in entrant.requested.items() if bye.points)])
        if last > total:
            raise line.fault(f"player {entrant.number} has a round {last}, but there are {total}")
        for round_, cell in enumerate(card[:-1], 1):
            if cell.pending:
                raise line.fault(f"round {round_} has no result, though a later round is paired")


def _apart(lines: list[Line], sheet: Sheet) -> set[frozenset[int]]:
    pairs: set[frozenset[int]] = set()
    considered = 0
    for line in lines:
        if line.code not in ("XXP", "260"):
            continue
        numbers = regulations.numbers(line)
        if line.code == "260":
            first, last = (
                sum(regulations.numbers(Line(line.number, line.text[n : n + 4]), 0)) for n in (3, 7)
            )
            numbers, last = regulations.numbers(line, 11), last or first or sheet.total_rounds
            if last <= len(sheet.rounds):
                continue
            if first > len(sheet.rounds) + 1 or last < sheet.total_rounds:
                raise line.fault("keeping players apart for only some rounds is not supported")
        group = set(_listed(line, numbers, len(sheet.entrants)))
        considered += len(group) * (len(group) - 1) // 2
        if considered > MAX_PAIRS_APART:
            raise line.fault(f"more than {MAX_PAIRS_APART:,} pairs are to be kept apart")
        pairs.update(map(frozenset, combinations(group, 2)))
    return pairs
