"""Reading a list of names, as it is typed, pasted or saved by a spreadsheet.

Each function raises ValidationError to refuse. A message may quote the list, so none is logged.
"""

import csv
import io
import re
import unicodedata
from dataclasses import dataclass, field

from django.core.exceptions import ValidationError
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.classes.headings import Columns
from accounts.classes.titles import (
    LIST_MARK,
    TITLE,
    Row,
    may_begin_with_title,
    without_footer,
    without_title,
)
from accounts.models.classroom import MAX_REAL_NAME_LENGTH

MAX_BYTES = 500_000
TOO_LARGE = gettext_lazy("This list is larger than 500 KB. Split it.")
MAX_NAMES = 500
MAX_ROWS = 4 * MAX_NAMES  # titles and all
HEADING_WITHIN_ROWS = 12

DELIMITERS = "\t;|,"

SEP_LINE = re.compile(r'"?sep=([^\w\n"])"?[\t;,]*(?=\n)', re.IGNORECASE)
DOCUMENT = re.compile(r'\s*(\{\\rtf|<\?xml|<!doctype|<html|<table|[\[{]\s*["{])', re.IGNORECASE)
# A number, a date, a ruled line, or the fence that a chat program puts round a list.
FILLER = re.compile(r"[\d\s.,/:)#*_=•\N{EN DASH}\N{EM DASH}-]*|```\w*")
INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
# Signs that stand in a name only when its letters were lost, and a spreadsheet's own errors.
DAMAGE = re.compile(
    r"[\x00-\x1f\x7f-\x9f¡-©¬®-±³µ¶\xb8¹¼-¿\xd7÷€†‡\u02c6‰™\ufffd\ud800-\udfff]|^#(N/A|[A-Z/0]+[!?])"
)
ADDRESS = re.compile(r"\w@[\w-]+\.\w")
FORMULA_MARK = re.compile(r"(?:^|(?<=;))'(?=[ \"]*[-=+@])")  # as `import_roster` prints it


@dataclass
class Roster:
    names: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # whatever the teacher should check


def read(text: str, class_name: str = "") -> Roster:
    text = re.sub("\r\n?|[\v\f\u2028\u2029]", "\n", INVISIBLE.sub("", text))
    if DOCUMENT.match(text):
        raise ValidationError(
            _("This is a document, not plain text. Save it as “CSV UTF-8”, or paste the names.")
        )
    delimiters = DELIMITERS
    if declared := SEP_LINE.match(text):
        delimiters, text = declared[1], text[declared.end() :]

    roster = Roster()
    heading, delimiter = _find_heading(text, delimiters)
    if heading and len(heading.cells) > 1:
        rows = _rows(text, delimiter)
        named = _from_columns(rows, heading)
    else:
        delimiter = delimiters if declared else _likely_delimiter(text, heading)
        rows = _rows(text, delimiter, typed_commas=delimiter == ",")
        named = _from_lines(rows, heading, class_name)
    if not named:
        raise ValidationError(_("There are no names in this list."))
    if len(named) > MAX_NAMES:
        raise _too_many()
    for row in rows:
        if row.line in named:
            roster.names.append(_checked(named[row.line], row))
        elif not (heading and row.cells == heading.cells):
            roster.notes.append(_at(row, _("is not a name, and was left out.")))
    kept = [row for row in rows if row.line in named]
    if not heading and may_begin_with_title(kept):
        advice = _("was read as a name. If it is a title, delete it or put “Name” beneath it.")
        roster.notes.append(_at(kept[0], advice))
    return roster


def tidy(text: str) -> str:
    return " ".join(text.split())


def _too_many() -> ValidationError:
    return ValidationError(_("This list has more than %d names. Split it.") % MAX_NAMES)


def _at(row: Row, problem: str) -> str:
    return _("Line %(line)d, “%(text)s”, %(problem)s") % {
        "line": row.line,
        "text": Truncator("".join(filter(str.isprintable, row.text[:100]))).chars(60),
        "problem": problem,
    }


def _rows(
    text: str, delimiter: str, *, typed_commas: bool = False, trial: int | None = None
) -> list[Row]:
    """The rows that are not blank. A `trial` reads so many, and bears with a wrong delimiter."""
    reader = csv.reader(
        io.StringIO(text), delimiter=delimiter, strict=not trial, skipinitialspace=not typed_commas
    )
    rows, line = [], 1
    try:
        for cells in reader:
            # A spreadsheet puts no space after its commas, so "Smith, Ann" is somebody's name.
            if typed_commas and len(cells) == 2 and re.fullmatch(r" [^\d@]+", cells[1]):
                cells = [",".join(cells) if cells[1].strip() else cells[0]]
            if any(cells := [tidy(cell) for cell in cells]):
                rows.append(Row(line, cells))
            if len(rows) == trial:
                break
            if len(rows) > MAX_ROWS:
                raise _too_many()
            line = reader.line_num + 1
    except csv.Error:
        if not trial:
            problem = _("Line %d has a quotation mark that is not closed, or is far too long.")
            raise ValidationError(problem % line) from None
    return rows


def _likely_delimiter(text: str, heading: Row | None) -> str:
    """Under a lone heading, a comma or semicolon in a few lines is part of those names."""
    for delimiter in "\t;,":
        rows = _rows(text, delimiter, trial=MAX_ROWS)
        split = sum(len(row.cells) > 1 for row in rows)
        if split and (not heading or delimiter == "\t" or 2 * split >= len(rows) - 1):
            return delimiter
    return "\t"


def _find_heading(text: str, delimiters: str) -> tuple[Row | None, str]:
    """The likeliest row of headings, since a title above it may be "Pupils" too."""
    best: tuple[Row | None, str] = (None, "")
    best_score = (0, 0, False, 0)
    for delimiter in delimiters:
        rows = _rows(text, delimiter, trial=HEADING_WITHIN_ROWS)
        for index, row in enumerate(rows):
            if (columns := Columns.of(row.cells)) is None:
                continue
            kinds = sum(map(bool, columns.kinds))
            sure = kinds > 1 or "name" in row.text.lower()
            score = (kinds, row.filled, sure, len(row.cells))
            if score > best_score and (sure or not _is_data(rows, index, columns)):
                best, best_score = (row, delimiter), score
    return best


def _is_data(rows: list[Row], index: int, columns: Columns) -> bool:
    """Child may be a surname, and Student may stand beside every name."""
    row, after = rows[index], rows[index + 1 : index + 2]
    like_it = [each for each in rows[:index] if each.filled >= row.filled]
    return any(not TITLE.search(each.text) for each in like_it) or (
        row.filled > 1 and any(Columns.of(each.cells) == columns for each in after)
    )


def _from_columns(rows: list[Row], heading: Row) -> dict[int, str]:
    """Names by their lines."""
    columns = Columns.of(heading.cells)
    assert columns
    if any(len(kind) > 1 for kind in columns.kinds):
        raise ValidationError(_at(heading, _("has two columns of names. Keep only the pupils'.")))
    if not (columns.whole or columns.name or columns.first) and heading.filled > 1:
        advice = _("has last names but no first names. Head that column “First name”.")
        raise ValidationError(_at(heading, advice))
    named, body = {}, without_footer(_below(rows, heading))
    for row in body:
        if any(row.cells[len(heading.cells) :]):
            advice = _("has more columns than there are headings. Is a comma part of a name?")
            raise ValidationError(_at(row, advice))
        if not FILLER.fullmatch(name := columns.name_in(row.cells)):
            named[row.line] = name
    if columns.first and named and all(columns.is_last_only(row.cells) for row in body):
        raise ValidationError(_at(heading, _("has no first names beneath it. Fill them in.")))
    return named


def _from_lines(rows: list[Row], heading: Row | None, class_name: str) -> dict[int, str]:
    named = {}
    rows = without_footer([row for row in rows if not FILLER.fullmatch(row.text)])
    for row in _below(rows, heading) if heading else without_title(rows, class_name):
        cells = [cell for cell in row.cells if not FILLER.fullmatch(cell)]
        if len(cells) > 1:
            advice = _(
                "has several columns, and no heading says which is the name. Put one name on each "
                "line, or add a first row with “Name”, or with “First name” and “Last name”."
            )
            raise ValidationError(_at(row, advice))
        if cells:
            named[row.line] = cells[0]
    if all(LIST_MARK.match(name) for name in named.values()):
        return {line: LIST_MARK.sub("", name, count=1) for line, name in named.items()}
    return named


def _below(rows: list[Row], heading: Row) -> list[Row]:
    """A long report repeats its headings on each page."""
    return [row for row in rows if row.line > heading.line and row.cells != heading.cells]


def _checked(name: str, row: Row) -> str:
    # Cut first, since normalising a long run of accents takes quadratic time.
    name = unicodedata.normalize("NFC", name[: 4 * MAX_REAL_NAME_LENGTH + 4])
    if len(name) > MAX_REAL_NAME_LENGTH:
        problem = _("has a name of over %d characters.") % MAX_REAL_NAME_LENGTH
        raise ValidationError(_at(row, problem))
    if DAMAGE.search(name):
        advice = _("has a name that looks damaged. Check it, and save the list as “CSV UTF-8”.")
        raise ValidationError(_at(row, advice))
    if ADDRESS.search(name):
        raise ValidationError(_at(row, _("has an e-mail address for a name. List only names.")))
    return FORMULA_MARK.sub("", name)
