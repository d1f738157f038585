"""Reads the lines that say how an event is run. What cannot be carried on faithfully is refused."""

import re
from collections.abc import Callable, Iterable
from typing import TypeVar

from games.rules.tournaments.sheet import Colour, System
from games.rules.tournaments.trf.layout import Line

T = TypeVar("T")

UNSUPPORTED = {
    "250": "accelerated pairings",
    "299": "points awarded outside the results",
    "310": "team events",
}
OTHER_SYSTEMS = re.compile(
    r"^team|_team|dubov|burstein|baku|doubleswiss|knock|scheveningen|schiller", re.IGNORECASE
)
COLOURS: dict[str, Colour] = {"w": "white", "white1": "white", "b": "black", "black1": "black"}

# What each result is worth, under its names in JaVaFo's XXS, TRF-26's 162 and bbpPairings' lines.
SCORING_CODES = ("XXS", "162", "BBW", "BBD", "BBL", "BBZ", "BBF", "BBU")
USUAL_POINTS = {
    **dict.fromkeys(["W", "WW", "BW", "FW", "FPB", "PAB", "P", "BBW", "BBU"], 1.0),
    **dict.fromkeys(["D", "WD", "BD", "HPB", "X", "BBD"], 0.5),
}
SCORE = re.compile(r"([A-Z]{1,3})[ =]{1,8}(\d{1,4}(?:\.\d{1,4})?)", re.ASCII)


def refuse_unsupported(lines: Iterable[Line]) -> None:
    for line in lines:
        if line.code in UNSUPPORTED:
            raise line.fault(f"{UNSUPPORTED[line.code]} are not supported")
        if line.code == "XXA" and re.search("[1-9]", line.text[8:]):
            raise line.fault(f"{UNSUPPORTED['250']} are not supported")
        if line.code in ("092", "192") and OTHER_SYSTEMS.search(line.value):
            raise line.fault(
                "only the Dutch Swiss and round robins, for individuals, are supported"
            )
        if line.code in SCORING_CODES:
            for result, points in SCORE.findall(line.text.upper()):
                if float(points) != USUAL_POINTS.get(result, 0):
                    raise line.fault("only scoring by 1, ½ and 0 is supported")


def system(lines: Iterable[Line]) -> tuple[System, Line] | None:
    """The code of TRF-26 is trusted before the free text of TRF-16."""
    for line in sorted((x for x in lines if x.code in ("092", "192")), key=lambda x: x.code)[::-1]:
        words = line.value.lower()
        if re.search(r"swiss|dutch", words):
            return System.SWISS, line
        if re.search(r"robin|berger|all.play.all|\bd?rr\b", words):
            double = re.search(r"double|\bdrr\b|_g2", words)
            return (System.DOUBLE_ROUND_ROBIN if double else System.ROUND_ROBIN), line
    return None


def total_rounds(lines: Iterable[Line]) -> tuple[int, Line] | None:
    def read(line: Line) -> int | None:
        if len(found := numbers(line)) > 1:
            raise line.fault("there should be one number of rounds")
        return sum(found) or None

    return _agreed(lines, ("XXR", "142"), read, "the number of rounds")


def first_colour(lines: Iterable[Line]) -> Colour | None:
    def read(line: Line) -> Colour | None:
        words = [word for word in line.value.lower().split() if word != "rank"]
        if len(words) > 1 or not COLOURS.keys() >= set(words):
            expected = "W or B" if line.code == "152" else "white1 or black1"
            raise line.fault(f"the first colour should be {expected}")
        return COLOURS[words[0]] if words else None

    found = _agreed(lines, ("XXC", "152"), read, "the first colour")
    return found[0] if found else None


def numbers(line: Line, start: int = 3) -> list[int]:
    words = line.text[start:].replace(",", " ").split()
    for word in words:
        if not re.fullmatch(r"\d{1,4}", word, re.ASCII):
            raise line.fault(f"{word[:20]!r} should be a number of up to four digits")
    return [int(word) for word in words]


def _agreed(
    lines: Iterable[Line], codes: tuple[str, ...], read: Callable[[Line], T | None], what: str
) -> tuple[T, Line] | None:
    first = None
    for line in lines:
        if line.code in codes and (value := read(line)) is not None:
            first = first or (value, line)
            if value != first[0]:
                raise line.fault(f"{what} differs from that on line {first[1].number}")
    return first
