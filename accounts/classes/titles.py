"""Which rows of a roster are titles and totals, and not names."""

import re
from itertools import pairwise
from typing import NamedTuple

TITLE = re.compile(
    r"\b(class(e|list)?|klasse|year|grade|form|period|term|group|club|school|teacher|chess|roster"
    r"|register|report|export|pupils|students|names|list of|team|squad|room|beginners"
    r"|\d\d?[a-z]|20\d\d)\b|^#|:( |,|$)|\w['\u2019]s ",
    re.IGNORECASE,
)
FOOTER = re.compile(
    r"(total|count\W+\d+|printed|exported|generated|page \d+|end of|\d+ (pupil|student|row)s)\b",
    re.IGNORECASE,
)
LIST_MARK = re.compile(r"(\d{1,3}[.)] ?|\d{1,3} |[-*•] )(?=\S)")
CODE = re.compile(r"(^| )[A-Za-z]{0,2}\d+(/\d+)?( |,|$)")  # as in "Y5 Blue" or "Otters 5/6"
WORD = re.compile(r"[\w'\u2019]+")


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def text(self) -> str:
        return ", ".join(filter(None, self.cells))

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))


def without_title(rows: list[Row], class_name: str) -> list[Row]:
    """With no heading to mark it off, a title is known by what the names do not have."""
    rows = _below_title_words(rows)
    if len(rows) > 1 and (_names_the_class(rows[0], class_name) or _is_unlike_the_rest(rows)):
        return _below_title_words(rows[1:])
    return rows


def may_begin_with_title(rows: list[Row]) -> bool:
    """One sign is too little to leave a child out, but is worth a look."""
    return _stands_apart(rows) or _is_lone_word(rows)


def _below_title_words(rows: list[Row]) -> list[Row]:
    titles = [bool(TITLE.search(row.text)) for row in rows]
    if all(titles):
        return rows
    start = titles.index(False)
    return rows if 2 * sum(titles[start:]) >= len(rows) - start else rows[start:]


def _names_the_class(row: Row, class_name: str) -> bool:
    """As "Otters" does for "Year 4 Otters". "Holly Lee" is a child in the class "Holly"."""
    words, its_words = (set(WORD.findall(text.casefold())) for text in (row.text, class_name))
    is_part = words < its_words and bool(TITLE.search(class_name))
    return bool(words) and (words == its_words or is_part)


def _is_unlike_the_rest(rows: list[Row]) -> bool:
    if len(rows) < 3:
        return False
    first, *rest = rows
    return (
        (bool(CODE.search(first.text)) and not any(re.search(r"\d", row.text) for row in rest))
        or (not _is_numbered(first) and all(map(_is_numbered, rest)))
        or (_stands_apart(rows) and _is_lone_word(rows))
    )


def _is_numbered(row: Row) -> bool:
    return bool(LIST_MARK.match(row.text)) or (
        row.filled > 1 and row.cells[0].strip(".)").isdigit()
    )


def _stands_apart(rows: list[Row]) -> bool:
    """The first has a blank or ruled line beneath it, and most of the others do not."""
    gaps = [below.line - above.line > 1 for above, below in pairwise(rows)]
    return len(gaps) > 1 and gaps[0] and 2 * sum(gaps[1:]) < len(gaps) - 1


def _is_lone_word(rows: list[Row]) -> bool:
    """The first is one word, and no other is."""
    return len(rows) > 2 and " " not in rows[0].text and all(" " in row.text for row in rows[1:])


def without_footer(rows: list[Row]) -> list[Row]:
    end = len(rows)
    while end and FOOTER.match(rows[end - 1].text):
        end -= 1
    return rows[:end]
