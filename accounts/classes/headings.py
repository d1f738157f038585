"""Which columns of a roster hold names, going by their headings."""

import re
import unicodedata
from dataclasses import dataclass

# As `_plain` leaves them. Where a row has several of one kind, the earlier here is used.
WHOLE = (
    *("fullname", "firstandlastname", "firstnamelastname", "firstnameandsurname"),
    *("lastnamefirstname", "surnameforename", "surnamefirstname", "forenamesurname"),
)
# The whole name, unless a column beside it has one half: "Name, Surname" or "Name, Vorname".
NAME = ("name", "nom", "nombre", "nome", "naam", "displayname", "")
FIRST = (
    *("firstname", "forename", "givenname", "christianname", "first", "fname"),
    *("preferredfirstname", "preferredforename", "preferredname"),
    *("prenom", "vorname", "voornaam"),
)
LAST = (
    *("lastname", "surname", "familyname", "last", "lname"),
    *("preferredlastname", "preferredsurname", "secondname"),
    *("nomdefamille", "nachname", "familienname", "achternaam", "apellido", "cognome"),
)

WHOSE = re.compile(r"(?:of)?(?:the)?(?:pupil|student|child(?:ren)?|learner|player)s?")


@dataclass(frozen=True)
class Columns:
    """Each is every column with the best heading of its kind, so more than one is ambiguous."""

    whole: list[int]
    name: list[int]
    first: list[int]
    last: list[int]

    @classmethod
    def of(cls, cells: list[str]) -> "Columns | None":
        """None if this is no row of headings."""
        plain = [_plain(cell) for cell in cells]
        found = [_best(plain, headings) for headings in (WHOLE, NAME, FIRST, LAST)]
        return cls(*found) if any(found) else None

    @property
    def kinds(self) -> list[list[int]]:
        return [self.whole, self.name, self.first, self.last]

    def is_last_only(self, cells: list[str]) -> bool:
        whole, name, first, _last = self._parts(cells)
        return not (whole or name or first)

    def name_in(self, cells: list[str]) -> str:
        whole, name, first, last = self._parts(cells)
        if whole:
            return whole
        if name and (bool(self.first) == bool(self.last) or _is_part(first or last, name)):
            return name
        if not (first or last):
            return name
        return f"{first if self.first else name} {last if self.last else name}".strip()

    def _parts(self, cells: list[str]) -> list[str]:
        return [cells[kind[0]] if kind and kind[0] < len(cells) else "" for kind in self.kinds]


def _is_part(half: str, name: str) -> bool:
    return half != name and f" {half} " in f" {name.replace(',', ' ')} "


def _best(plain: list[str | None], headings: tuple[str, ...]) -> list[int]:
    best = next((heading for heading in headings if heading in plain), None)
    return [] if best is None else [at for at, each in enumerate(plain) if each == best]


def _plain(cell: str) -> str | None:
    """Gives "firstname" for "Pupil's First Name(s)", and the empty string for "Pupil"."""
    letters = "".join(filter(str.isalnum, unicodedata.normalize("NFKD", cell[:60]))).lower()
    if not letters or "#" in cell:
        return None
    rest = WHOSE.sub("", letters).removeprefix("legal").removesuffix("s")
    # WHOSE takes the "s" of "Pupil surname" for a plural.
    return "surname" if rest == "urname" else rest if rest or WHOSE.fullmatch(letters) else None
